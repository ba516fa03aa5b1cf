//! `bundle MODULE DOCS FOLDER` writes a module with its JavaScript bindings, and the manual as pages, to a folder.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [module, docs, folder] = &arguments[..] else { bail!("usage: bundle MODULE DOCS FOLDER") };
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(folder)?;
    copy_manual(docs, &folder.join("docs"), "../")
}

/// Copies a folder of docs with its Markdown as HTML. `home` leads from the copy to the playground.
fn copy_manual(from: &Path, to: &Path, home: &str) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let source = entry.path();
        let copy = to.join(entry.file_name());
        if source.is_dir() {
            copy_manual(&source, &copy, &format!("../{home}"))?;
        } else if source.extension().is_some_and(|extension| extension == "md") {
            fs::write(copy.with_extension("html"), page(&fs::read_to_string(source)?, home))?;
        } else {
            fs::copy(source, copy)?;
        }
    }
    Ok(())
}

/// What a heading is called in a link.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&letter| letter.is_alphanumeric() || letter == '-').collect()
}

/// The words of some Markdown, without its marks and the addresses of its links.
fn words(markdown: &str) -> String {
    let text = |event| match event {
        Event::Text(text) | Event::Code(text) => Some(text.into_string()),
        _ => None,
    };
    Parser::new(markdown.trim()).filter_map(text).collect()
}

/// A table's cell of up to this many bytes stays on one line, and a longer one gets room to wrap in.
const BRIEF_CELL: usize = 24;

fn page(markdown: &str, home: &str) -> String {
    let mut events = Vec::new();
    let mut in_dead_link = false;
    let mut in_table_head = false;
    for (mut event, source) in Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter() {
        match &mut event {
            Event::Start(Tag::Heading { id, .. }) => *id = Some(anchor(&markdown[source]).into()),
            // The sources are not in the folder, so a link that leaves the docs keeps only its text.
            Event::Start(Tag::Link { dest_url, .. }) if dest_url.starts_with(home) => {
                in_dead_link = true;
                continue;
            }
            Event::End(TagEnd::Link) if in_dead_link => {
                in_dead_link = false;
                continue;
            }
            Event::Start(Tag::Link { dest_url, .. }) if !dest_url.contains("://") => {
                *dest_url = dest_url.replace(".md", ".html").into();
            }
            // On a phone, tables and plots scroll sideways in a box of their own.
            Event::Start(Tag::Table(_)) => events.push(Event::Html(r#"<div class="wide">"#.into())),
            Event::Start(Tag::Image { .. }) => events.push(Event::Html(r#"<span class="wide">"#.into())),
            Event::End(end @ (TagEnd::Table | TagEnd::Image)) => {
                let closing = if *end == TagEnd::Table { "</div>" } else { "</span>" };
                events.push(std::mem::replace(&mut event, Event::Html(closing.into())));
            }
            Event::Start(Tag::TableHead) => in_table_head = true,
            Event::End(TagEnd::TableHead) => in_table_head = false,
            Event::Start(Tag::TableCell) if !in_table_head => {
                let class = if words(&markdown[source]).len() <= BRIEF_CELL { "brief" } else { "prose" };
                event = Event::Html(format!(r#"<td class="{class}">"#).into());
            }
            _ => {}
        }
        events.push(event);
    }
    let mut body = String::new();
    pulldown_cmark::html::push_html(&mut body, events.into_iter());
    let heading = words(markdown.lines().next().unwrap_or_default());
    let title = heading.replace('&', "&amp;").replace('<', "&lt;");
    format!(
        r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · sudoku-lab manual</title>
<link rel="icon" href="{home}icon.svg">
<link rel="stylesheet" href="{home}base.css">
<article class="manual">
<nav><a href="{home}index.html#back">← Playground</a></nav>
{body}</article>
</html>
"#
    )
}
