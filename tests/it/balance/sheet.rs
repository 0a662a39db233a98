//! `sweep --csv`.

use super::run;

fn rows(flags: &str) -> Vec<Vec<String>> {
    let text = run(&format!("sweep archery.toml --csv --seed 1 {flags}")).success();
    let cells = |line: &str| line.split(',').map(String::from).collect();
    text.lines().map(cells).collect()
}

#[test]
fn each_figure_is_the_one_at_its_path_in_the_json() {
    let flags = "--vary aim=0.2,0.7 --runs 200";
    let swept = run(&format!("sweep archery.toml --json --seed 1 {flags}")).json();
    let rows = rows(flags);
    assert_eq!((rows.len(), rows[0].len()), (3, 31));
    for (index, row) in rows[1..].iter().enumerate() {
        for (heading, cell) in rows[0].iter().zip(row).filter(|(h, _)| h.contains('.')) {
            let path = format!("/points/{index}/{}", heading.replace('.', "/"));
            let figure = swept.pointer(&path).unwrap().as_f64().unwrap();
            assert!(
                (cell.parse::<f64>().unwrap() - figure).abs() < 1e-12,
                "{path}"
            );
        }
    }
}

#[test]
fn text_stays_text_and_numbers_stay_numbers() {
    let rows = rows("--vary spare=-3,0.5,60%,3/5,1d6,-1+2,1-2 --runs 1");
    let cells = Vec::from_iter(rows.iter().map(|row| &*row[0]));
    assert_eq!(cells.join(" "), "spare -3 0.5 60% '3/5 '1d6 '-1+2 '1-2");
}

#[test]
fn a_setting_never_takes_the_heading_of_a_figure() {
    assert_eq!(rows("--vary runs=1 --runs 1")[0][0], "settings.runs");
}
