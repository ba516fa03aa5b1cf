//! Full disks, bad paths and inputs past the limits.
#![cfg(target_os = "linux")]

use crate::support::*;

#[test]
fn output_that_cannot_be_written_is_an_error() {
    let folder = Folder::new();
    let bench = format!("bench {SMALL} --backend dlx");
    let on_stdout = [
        "solve",
        "count",
        "convert --to csv",
        "rate",
        "hint",
        "explain",
        "posterior",
        "export --to lp",
        "minimize",
    ];
    let on_stdout = on_stdout
        .map(|command| format!("{command} {SMALL}"))
        .into_iter()
        .chain(["backends", "generate", "man", &bench].map(Into::into));
    let to_file = [
        format!("{bench} --out"),
        format!("{bench} --html"),
        format!("{bench} --csv"),
        format!("solve {SMALL} --trace"),
        format!("solve {SMALL} --plot"),
        format!("explain {SMALL} --html"),
    ];
    let to_files = to_file
        .iter()
        .flat_map(|command| ["/dev/full", "missing/file", "."].map(|path| format!("{command} {path}")));
    for line in on_stdout.map(|command| format!("{command} > /dev/full")).chain(to_files) {
        let (_, messages, status) = folder.shell(&format!("sudoku {line}"));
        assert!(status == 2 && messages.contains("cannot write"), "{line}: {status}, {messages}");
    }
}

#[test]
fn a_failed_write_leaves_the_earlier_file_whole() {
    let folder = Folder::new();
    folder.write("page.html", "earlier");
    // A limit on file size fails a write half-way, as a full disk does.
    let (_, messages, status) = folder.shell(
        "trap '' XFSZ; ulimit -f 4; sudoku bench easy --sample 5 --backend dlx --html page.html > /dev/null",
    );
    assert!(status == 2 && messages.contains("cannot write"), "{messages}");
    assert_eq!((folder.read("page.html").as_str(), folder.run("ls -A").as_str()), ("earlier", "page.html\n"));
}

#[test]
fn inputs_past_the_limits_are_refused_within_a_gigabyte() {
    for (source, expected) in [
        ("cat /dev/zero", "no line end"),
        ("tr '\\0' 1 < /dev/zero | head -c 100000000 | gzip -1", "no line end"),
        ("yes [", "nest"),
        ("(echo [; yes 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,)", "32 MiB"),
        ("(echo '<?xml?>'; yes '<game data=\"\"/><game data=\"\"/><game data=\"\"/>')", "32 MiB"),
    ] {
        let (_, messages, status) =
            Folder::new().shell(&format!("{source} | (ulimit -v 1000000; sudoku solve --threads 2)"));
        assert!(status == 2 && messages.contains(expected), "{source}: {status}, {messages:.300}");
    }
}
