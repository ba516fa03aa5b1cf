//! OpenSudoku collections: each `<game data="...">` is a puzzle.

use quick_xml::events::Event;

use crate::cells::{Decoder, Token};
use crate::entry::{Item, Place};
use crate::{DEEPEST_NESTING, MOST_IN_DOCUMENT, record};

pub(crate) fn read(document: Token, decoder: &mut Decoder, out: &mut Vec<Item>) {
    let mut reader = quick_xml::Reader::from_str(document.text);
    let (mut place, mut offset, mut depth, mut games) = (document.place, 0, 0, 0);
    let fault = loop {
        let position = reader.buffer_position() as usize;
        let passed = document.text.get(offset..position).unwrap_or_default();
        (place, offset) = (place.after(passed), offset + passed.len());
        let event = reader.read_event();
        depth += usize::from(matches!(event, Ok(Event::Start(_))));
        match event {
            _ if depth > DEEPEST_NESTING => break format!("XML may nest {DEEPEST_NESTING} deep"),
            _ if games > MOST_IN_DOCUMENT => {
                break format!("an XML document may hold {MOST_IN_DOCUMENT} puzzles");
            }
            Ok(Event::Start(element) | Event::Empty(element))
                if element.name().as_ref().eq_ignore_ascii_case(b"game") =>
            {
                games += 1;
                let mut attributes = element.attributes();
                let data = attributes
                    .with_checks(false)
                    .map_while(Result::ok)
                    .find(|attribute| attribute.key.as_ref().eq_ignore_ascii_case(b"data"));
                out.push(match data {
                    Some(data) => {
                        game(&String::from_utf8_lossy(&data.value), &document.text[offset..], place, decoder)
                    }
                    None => Err(place.error("this <game> has no `data` attribute")),
                });
            }
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::Eof) if depth > 0 => break "bad XML: the document is cut short".into(),
            Ok(Event::Eof) => return,
            Ok(_) => {}
            Err(error) => break format!("bad XML: {error}"),
        }
    };
    out.push(Err(place.failure(fault)));
}

/// `element` is the text from the start of the game's tag, which is at `place`.
fn game(data: &str, element: &str, place: Place, decoder: &mut Decoder) -> Item {
    if data.len() > crate::LONGEST_LINE {
        return Err(place.error("this is too long to be a puzzle"));
    }
    let place = element.find(data).map_or(place, |at| place.after(&element[..at]));
    record::read_pair(Token { text: data, place }, None, decoder)
}
