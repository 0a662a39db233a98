//! Opens a page in headless Chromium, which `CHROMIUM` names or the `PATH` holds.

use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

use serde_json::Value;

use crate::support::feed;

const NAMES: [&str; 4] = ["chromium", "chromium-browser", "google-chrome", "chrome"];
const FLAGS: [&str; 10] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--enable-logging=stderr",
    "--dump-dom",
];

/// What came of opening a page.
pub struct Visit {
    /// The page as the browser understood it.
    pub dom: String,
    /// All that reached its console.
    pub console: Vec<String>,
    /// The addresses that it asked for.
    pub requests: Vec<String>,
}

fn chromium() -> PathBuf {
    let folders = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
    let mut paths = folders
        .iter()
        .flat_map(|folder| NAMES.map(|name| folder.join(name)));
    let named = env::var_os("CHROMIUM").map(PathBuf::from);
    (named.or_else(|| paths.find(|path| path.is_file())))
        .expect("Chromium is on the PATH, or CHROMIUM names it")
}

fn is_root() -> bool {
    let id = Command::new("id").arg("-u").output();
    id.is_ok_and(|id| id.stdout.trim_ascii() == b"0")
}

pub fn open(page: &Path) -> Visit {
    let profile = tempfile::tempdir().unwrap();
    let log = profile.path().join("net.json");
    let mut command = Command::new(chromium());
    // As root it will not start with its sandbox.
    command
        .args(FLAGS)
        .args(is_root().then_some("--no-sandbox"));
    command.arg(format!("--user-data-dir={}", profile.path().display()));
    command.arg(format!("--log-net-log={}", log.display()));
    command.arg(page);
    let ran = feed(command, "");
    let console = ran.stderr.lines().filter(|line| line.contains(":CONSOLE"));
    Visit {
        console: console.map(String::from).collect(),
        dom: ran.success(),
        requests: requests(&fs::read_to_string(log).unwrap()),
    }
}

/// Those that a page began. The browser's own have no origin.
fn requests(log: &str) -> Vec<String> {
    // The log has an event on each line, and may lack its closing brackets.
    let events = log.lines().map(|line| line.trim_end_matches([',', ']']));
    let events = events.filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let urls = events.filter_map(|event| {
        let (origin, url) = (
            event["params"]["initiator"].as_str()?,
            &event["params"]["url"],
        );
        (origin != "not an origin").then(|| url.as_str().unwrap_or_default().into())
    });
    urls.collect()
}

impl Visit {
    /// What lies within each element with this tag.
    pub fn all(&self, tag: &str) -> Vec<&str> {
        elements(&self.dom, tag)
    }

    /// The cells of the table with this id, below its heading.
    pub fn table(&self, id: &str) -> Vec<Vec<&str>> {
        let start = self.dom.find(&format!(r#"<table id="{id}""#)).expect(id);
        let rows = elements(elements(&self.dom[start..], "table")[0], "tr");
        rows[1..].iter().map(|row| elements(row, "td")).collect()
    }

    /// The figure with this title.
    pub fn figure(&self, title: &str) -> &str {
        let caption = format!("<b>{title}</b>");
        let mut figures = self.all("figure").into_iter();
        figures.find(|html| html.contains(&caption)).expect(title)
    }
}

/// What lies within each element with this tag, which must not nest.
pub fn elements<'a>(html: &'a str, tag: &str) -> Vec<&'a str> {
    let (start, end) = (format!("<{tag}"), format!("</{tag}>"));
    let rests = html
        .split(&start)
        .skip(1)
        .filter(|rest| rest.starts_with([' ', '>']));
    let contents = rests.map(|rest| rest.split_once('>').unwrap().1);
    contents
        .map(|rest| rest.split(&end).next().unwrap())
        .collect()
}

#[test]
#[ignore = "needs Chromium"]
fn a_request_an_error_and_a_script_are_all_noticed() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/picture.png", server.local_addr().unwrap());
    thread::spawn(move || server.incoming().for_each(drop));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("noisy.html");
    fs::write(
        &path,
        format!("<img src='{url}'><script>noSuchFunction()</script>"),
    )
    .unwrap();
    let visit = open(&path);
    assert!(visit.requests.contains(&url), "{:?}", visit.requests);
    assert!(
        visit
            .console
            .concat()
            .contains("noSuchFunction is not defined")
    );
    assert_eq!(visit.all("script"), ["noSuchFunction()"]);
}
