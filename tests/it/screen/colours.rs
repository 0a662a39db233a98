//! What `colour` means, and how the board looks without it.

use gridquest::{Colour, Game, Grid, Player, QuestFile, Scenario, Square, Tile};

fn file(rows: &str, rest: &str) -> QuestFile {
    let text = format!("format = 1\ntitle = 'T'\nmap.rows = '{rows}'\n{rest}");
    QuestFile::new("t.toml", &text)
}

fn whole_board(game: &Game) -> Grid<Tile> {
    game.tiles(Square::default(), usize::MAX, usize::MAX)
}

fn opening_row(rows: &str, rest: &str) -> Vec<Tile> {
    let mut game = Game::new(&Scenario::new(&file(rows, rest).load().unwrap()), 1, 0);
    game.advance(&mut ()).unwrap();
    whole_board(&game).rows().flatten().copied().collect()
}

fn parts(colour: Colour) -> [u8; 3] {
    [colour.red, colour.green, colour.blue]
}

#[test]
fn a_kinds_own_colour_wins_then_its_tags_then_the_default() {
    let row = opening_row(
        "abc",
        "defaults.colour = '#000003'\ntags.t.colour = '#000002'
        creatures.a = { glyph = 'a', tags = 't', colour = '#fF0a01' }
        creatures.b = { glyph = 'b', tags = 't' }\ncreatures.c.glyph = 'c'",
    );
    let colours = Vec::from_iter(row.iter().map(|tile| parts(tile.colour)));
    assert_eq!(colours, [[255, 10, 1], [0, 0, 2], [0, 0, 3]]);
}

#[test]
fn a_region_tints_its_squares_under_whoever_stands_there() {
    let rest = "creatures.a.glyph = 'a'\nregions.r = { cols = '0..1', colour = '#010203' }";
    let tints = Vec::from_iter(opening_row("a..", rest).iter().map(|t| t.tint.map(parts)));
    assert_eq!(tints, [Some([1, 2, 3]), Some([1, 2, 3]), None]);
}

#[test]
fn without_colours_kinds_differ_and_disguises_hold() {
    let row = opening_row(
        "ab.gt#s",
        "creatures = { a.glyph = 'a', b.glyph = 'b', ghost = { glyph = 'g', shown = '.' } }
        terrain.trap = { glyph = 't', shown = '.' }
        terrain.wall = { glyph = '#', blocks = true, colour = 'brown' }
        terrain.secret = { glyph = 's', shown = '#' }",
    );
    assert_ne!(row[0].colour, row[1].colour);
    assert_eq!([row[3], row[4], row[6]], [row[2], row[2], row[5]]);
}

#[test]
fn a_slip_is_refused_with_the_remedy() {
    for (slip, remedy) in [
        ("color = 'red'", "did you mean `colour`?"),
        ("colour = 'gray'", "did you mean `grey`?"),
        ("colour = 'mauve'", "the choices are: red, "),
        ("colour = '#f80'", "six hex digits"),
        ("colour = '#+12345'", "six hex digits"),
    ] {
        let rest = format!("creatures.a = {{ glyph = 'a', {slip} }}");
        let refusal = file("a", &rest).load().unwrap_err().to_string();
        assert!(refusal.contains(remedy), "{refusal}");
    }
}

#[test]
fn the_tiles_have_the_glyphs_of_the_board() {
    for name in QuestFile::bundled_names() {
        let quest = QuestFile::bundled(name).unwrap().load().unwrap();
        for run in 0..10 {
            let mut game = Game::new(&Scenario::new(&quest), 1, run);
            Player::Script.finish(&mut game, &mut ()).unwrap();
            assert_eq!(whole_board(&game).map(|tile| tile.glyph), game.board());
        }
    }
}
