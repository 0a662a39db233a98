//! Facing a creature or a square.

use super::said;

/// What the ogre, in the middle of seven squares by seven, says of each of them.
fn survey(diagonals: bool, facing: &str, effects: &str) -> Vec<String> {
    let lines = format!(
        "map = {{ diagonals = {diagonals}, rows = ['@......', '.......', '.......', '...O...', '.......', '.......', '.......'] }}
        creatures.ogre = {{ facing = '{facing}', turn = {{ each = 'anywhere', do = [{effects}] }} }}"
    );
    said(&lines, 1).chunks(7).map(<[String]>::concat).collect()
}

#[test]
fn a_creature_faces_the_quarter_before_it() {
    let cone = |facing| survey(true, facing, "{ say = '{faces(it)}' }").join(" ");
    assert_eq!(
        cone("east"),
        "0000001 0000011 0000111 0000111 0000111 0000011 0000001"
    );
    assert_eq!(
        cone("nw"),
        "1111000 1111000 1111000 1110000 0000000 0000000 0000000"
    );
}

#[test]
fn a_creature_turns_to_the_direction_nearest_its_target() {
    let effects = "{ face = 'west' }, { face = 'it' }, { say = '{self.facing}' }";
    let turned = |diagonals| survey(diagonals, "north", effects).join(" ");
    assert_eq!(
        turned(false),
        "0000000 3000001 3300011 3333111 3322211 3222221 2222222"
    );
    assert_eq!(
        turned(true),
        "7700011 7770111 6770112 6666222 6554332 5554333 5544433"
    );
}

#[test]
fn nobody_is_faced_and_a_guard_can_face_where_it_goes() {
    let lines = "creatures.ogre.facing = 'west'
        formulas.nobody = 'nearest(rat where false)'
        rules = [{ on = 'leave', who = 'ogre', do.face = 'there' }]
        creatures.ogre.turn = [
          { face = 'nobody' }, { say = '{self.facing.word} {faces(nobody)} {faces(ogre, hero)}' },
          { step = 'south' }, { say = '{self.facing.word}' },
        ]";
    assert_eq!(said(lines, 1), ["West 0 1", "South"]);
}
