//! A picture as SVG that needs no other file. It uses no filters or styles, which slide programs tend to drop.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::slice::from_ref;

use maud::{Html, html};

use super::ImageStyle;
use crate::draw::lettering::{Lettering, is_printable};
use crate::draw::palette::BACKDROP;
use crate::draw::{Anchor, Artwork, Colour, Figure, Pen, Picture, Text, Theme};
use crate::sim::math::Point;

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
/// The stand-ins are no wider than Inter, so words keep to their places without it.
const FONTS: &str = "Inter, 'Helvetica Neue', Helvetica, Arial, sans-serif";
/// How far below the middle of a line its letters stand, in ems.
const BASELINE: f32 = 0.364;

/// The text of an SVG file. `title` is what a screen reader says.
pub fn svg(picture: &Picture, look: ImageStyle, title: &str) -> Html {
    let ([width, height], size, theme) = (look.pixels(picture), picture.size, look.theme);
    html! {
        svg xmlns=(SVG) xmlns:xlink=(XLINK) width=(width) height=(height) viewBox={ "0 0 " (pair(size)) }
            role="img" aria-label=(printable(title)) font-family=(FONTS) stroke-linejoin="round" {
            rect width="100%" height="100%" fill=(hex(BACKDROP, theme)) {}
            (elements(&picture.figures, theme))
        }
    }
}

/// One figure on nothing, in its picture's own units.
pub(super) fn alone(figure: &Figure, theme: Theme) -> String {
    html! { svg xmlns=(SVG) xmlns:xlink=(XLINK) width="1" height="1" { (elements(from_ref(figure), theme)) } }
        .into_string()
}

fn elements(figures: &[Figure], theme: Theme) -> Html {
    let sprites = figures.iter().filter_map(|figure| match *figure {
        Figure::Sprite { sprite, tint, .. } => Some((sprite_id(sprite, tint, theme), (sprite, tint))),
        _ => None,
    });
    html! {
        @for (id, (sprite, tint)) in sprites.collect::<BTreeMap<_, _>>() {
            defs { g id=(id) { (Html::from_already_escaped(tinted(sprite, &id, tint.rgba(theme)))) } }
        }
        @for figure in figures { (element(figure, theme)) "\n" }
    }
}

pub(super) fn element(figure: &Figure, theme: Theme) -> Html {
    let outline = |path: String, fill: Colour, pen: Pen| {
        let (is_stroked, [dash, gap]) = (pen.width > 0.0, Pen::DASHES);
        html! {
            path d=(path) fill=(hex(fill, theme)) fill-opacity=[opacity(fill)]
                stroke=[is_stroked.then(|| hex(pen.colour, theme))] stroke-opacity=[opacity(pen.colour)]
                stroke-width=[is_stroked.then(|| round(pen.width))]
                stroke-dasharray=[pen.dashed.then(|| format!("{dash} {gap}"))] {}
        }
    };
    match *figure {
        Figure::Line { ref points, pen } => outline(through(points), Colour::CLEAR, pen),
        Figure::Disc { centre, radius, fill, edge } => {
            let radii = Point::new(radius, radius);
            outline(rounded(centre - radii, radii * 2.0, radius), fill, edge)
        }
        Figure::Box { corner, size, rounding, fill, edge } => outline(rounded(corner, size, rounding), fill, edge),
        Figure::Patch { ref corners, fill } => outline(through(corners), fill, Pen::NONE),
        Figure::Band { ref rungs, fill } => outline(through(&around(rungs)), fill, Pen::NONE),
        Figure::Sprite { sprite, centre, size, heading, tint } => html! {
            use xlink:href={ "#" (sprite_id(sprite, tint, theme)) } opacity=[opacity(tint)] transform={
                "translate(" (pair(centre)) ") rotate(" (round(heading.degrees())) ") scale(" (size / Artwork::SIDE) ")"
            } {}
        },
        Figure::Text(ref text) => lettering(text, theme),
    }
}

fn lettering(text: &Text, theme: Theme) -> Html {
    let anchor = match text.anchor {
        Anchor::Left => None,
        Anchor::Centre => Some("middle"),
        Anchor::Right => Some("end"),
    };
    html! {
        text x=(round(text.at.x)) y=(round(text.at.y + BASELINE * text.size)) font-size=(round(text.size))
            fill=(hex(text.colour, theme)) fill-opacity=[opacity(text.colour)] text-anchor=[anchor]
            font-weight=[text.bold.then_some(600)] text-decoration=[text.struck.then_some("line-through")] {
            (Lettering { size: text.size, bold: text.bold }.cut(&printable(&text.words), text.max_width))
        }
    }
}

fn printable(words: &str) -> String {
    words.chars().filter(|&letter| is_printable(letter)).collect()
}

/// The corners of a band: along one edge, and back along the other.
pub(super) fn around(rungs: &[[Point; 2]]) -> Vec<Point> {
    rungs.iter().map(|rung| rung[0]).chain(rungs.iter().rev().map(|rung| rung[1])).collect()
}

fn through(points: &[Point]) -> String {
    points.iter().fold(String::new(), |mut path, point| {
        let command = if path.is_empty() { 'M' } else { 'L' };
        _ = write!(path, "{command}{} {}", round(point.x), round(point.y));
        path
    })
}

fn rounded(corner: Point, size: Point, rounding: f32) -> String {
    let r = round(rounding.min(size.x / 2.0).min(size.y / 2.0).max(0.0));
    let [across, down] = [size.x, size.y].map(|side| round(side - 2.0 * r));
    let arc = |x: f32, y: f32| if r > 0.0 { format!("a{r} {r} 0 0 1 {x} {y}") } else { String::new() };
    let [first, second, third, fourth] = [arc(r, r), arc(-r, r), arc(-r, -r), arc(r, -r)];
    let start = pair(corner + Point::new(r, 0.0));
    format!("M{start}h{across}{first}v{down}{second}h{}{third}v{}{fourth}z", -across, -down)
}

fn sprite_id(sprite: Artwork, tint: Colour, theme: Theme) -> String {
    let [red, green, blue, _] = tint.rgba(theme);
    format!("{}-{red:02x}{green:02x}{blue:02x}", sprite.name)
}

/// A sprite's shapes with each colour multiplied by the tint, and its own ids kept apart from other sprites'.
fn tinted(sprite: Artwork, id: &str, tint: [u8; 4]) -> String {
    let shapes = sprite.svg.split_once('>').and_then(|(_, rest)| rest.rsplit_once("</svg>")).unwrap_or_default().0;
    let mut pieces = shapes.split("=\"#");
    let mut drawing = pieces.next().unwrap_or_default().to_owned();
    for (value, rest) in pieces.filter_map(|piece| piece.split_once('"')) {
        let value = if drawing.ends_with("href") { format!("{id}-{value}") } else { multiplied(value, tint) };
        _ = write!(drawing, "=\"#{value}\"{rest}");
    }
    drawing.replace(" id=\"", &format!(" id=\"{id}-")).replace(" href=", " xlink:href=")
}

/// `digits` are three or six.
fn multiplied(digits: &str, tint: [u8; 4]) -> String {
    let each = digits.len() / 3;
    let channel = |index: usize| {
        let shade =
            u32::from_str_radix(&digits[index * each..][..each].repeat(2 / each), 16).expect("our art is valid");
        format!("{:02x}", (shade * u32::from(tint[index]) + 127) / 255)
    };
    (0..3).map(channel).collect()
}

/// A colour as `#rrggbb`, or `none` if it is wholly transparent.
pub fn hex(colour: Colour, theme: Theme) -> String {
    match colour.rgba(theme) {
        [.., 0] => "none".into(),
        [red, green, blue, _] => format!("#{red:02x}{green:02x}{blue:02x}"),
    }
}

fn opacity(colour: Colour) -> Option<f32> {
    let [.., opacity] = colour.rgba(Theme::default());
    (1..u8::MAX).contains(&opacity).then(|| round(f32::from(opacity) / 255.0))
}

fn pair(point: Point) -> String {
    format!("{} {}", round(point.x), round(point.y))
}

/// Hundredths keep files small.
fn round(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}
