use resvg::tiny_skia::{Pixmap, Transform};

use super::*;
use crate::draw::palette::{BACKDROP, GOOD, INK};
use crate::draw::{Anchor, Artwork, Colour, Figure, Pen, Text, fonts};
use crate::sim::math::Point;

const LOOK: ImageStyle = ImageStyle { theme: Theme::Dark, width: 400 };

/// One of every figure, with a disc that moves.
fn sampler(step: usize) -> Picture {
    let (mut picture, at) = (Picture::new(Point::new(200.0, 100.0)), Point::new);
    picture.rectangle(at(5.0, 5.0), at(60.0, 20.0), 6.0, GOOD.faded(0.5), Pen::solid(2.0, INK));
    picture.line([at(70.0, 5.0), at(120.0, 25.0), at(150.0, 5.0)], Pen::dashed(2.0, GOOD));
    picture.figures.push(Figure::Patch { corners: vec![at(155.0, 5.0), at(175.0, 5.0), at(165.0, 25.0)], fill: INK });
    let rungs = vec![[at(180.0, 5.0), at(180.0, 25.0)], [at(195.0, 10.0), at(195.0, 15.0)]];
    picture.figures.push(Figure::Band { rungs, fill: GOOD });
    for (index, &sprite) in Artwork::ALL.iter().enumerate() {
        let tint = [GOOD, Colour::WHITE, INK.faded(0.6)][index % 3];
        picture.sprite(sprite, at(10.0 + 19.0 * index as f32, 40.0), 20.0, Point::at_degrees(30.0), tint);
    }
    for (anchor, x) in [(Anchor::Left, 5.0), (Anchor::Centre, 100.0), (Anchor::Right, 195.0)] {
        let text = Text::new("<To> & \u{1}fro, at length", at(x, 65.0), 12.0, INK);
        picture.text(Text { anchor, bold: x < 50.0, struck: x > 150.0, max_width: 60.0, ..text });
    }
    picture.disc(at(10.0 + 3.0 * step as f32, 88.0), 6.0, GOOD, Pen::solid(1.0, INK));
    picture
}

fn rasterise(picture: &Picture, theme: Theme, pixels: [u32; 2]) -> Pixmap {
    Painter::new(theme, picture.size, pixels).paint(picture)
}

/// How many pixels differ by more than `tolerance` in some channel.
fn differing(a: &[u8], b: &[u8], tolerance: u8) -> usize {
    a.chunks(4).zip(b.chunks(4)).filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > tolerance)).count()
}

#[test]
fn the_svg_and_the_pixels_show_the_same() {
    for theme in [Theme::Dark, Theme::Light] {
        let (text, mut drawn) =
            (svg(&sampler(0), ImageStyle { theme, ..LOOK }, "\"").into_string(), Pixmap::new(400, 200).unwrap());
        assert!(text.contains("&lt;To&gt; &amp; ") && text.contains('…') && !text.contains("length"));
        resvg::render(&fonts::typeset(&text), Transform::identity(), &mut drawn.as_mut());
        let pixels = rasterise(&sampler(0), theme, [400, 200]);
        assert_eq!(pixels.data()[..4], BACKDROP.rgba(theme));
        let count = differing(drawn.data(), pixels.data(), 80);
        assert!(count < 100, "{count} pixels differ");
    }
}

#[test]
fn letters_that_our_fonts_lack_come_from_the_systems() {
    let drawn = |words: &str| {
        let mut picture = Picture::new(Point::new(200.0, 40.0));
        picture.text(Text::new(words, Point::new(100.0, 20.0), 20.0, INK));
        rasterise(&picture, Theme::Dark, [200, 40])
    };
    // Every missing letter would be the same box.
    assert!(differing(drawn("a 一 b").data(), drawn("a 二 b").data(), 80) > 10);
    assert!(differing(drawn("-> א 一").data(), drawn("-> ב 一").data(), 80) > 10);
}

#[test]
fn a_tint_multiplies_a_sprite() {
    let mut picture = Picture::new(Point::new(40.0, 40.0));
    picture.sprite(Artwork::FLAG, Point::new(20.0, 20.0), 40.0, Artwork::UPRIGHT, GOOD);
    let cloth = rasterise(&picture, Theme::Light, [40, 40]).pixel(20, 11).unwrap();
    assert_eq!([cloth.red(), cloth.green(), cloth.blue(), cloth.alpha()], GOOD.rgba(Theme::Light));
}

#[test]
fn a_gif_plays_back_what_was_filmed_and_keeps_time() {
    let (mut file, pictures) = (Vec::new(), (0..60).map(|frame| sampler(frame.min(39))));
    let gif = Box::new(Gif::new(&mut file, [400, 200], 30).unwrap());
    assert_eq!(encode(pictures, (LOOK.theme, [400, 200]), gif, |_| true).unwrap(), Some(60));

    let mut options = ::gif::DecodeOptions::new();
    options.set_color_output(::gif::ColorOutput::RGBA);
    let (mut screen, mut frames, mut hundredths) = (vec![[0; 4]; 400 * 200], 0, 0);
    for frame in options.read_info(&file[..]).unwrap() {
        let frame = frame.unwrap();
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (index, &pixel) in frame.buffer.as_chunks::<4>().0.iter().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
            screen[(top + index / width) * 400 + left + index % width] = pixel;
        }
        let filmed = rasterise(&sampler(frames), LOOK.theme, [400, 200]);
        assert_eq!(differing(screen.as_flattened(), filmed.data(), 48), 0);
        assert_eq!(screen[0], BACKDROP.rgba(LOOK.theme));
        assert!(frames == 0 || width < 40, "only the disc is written again");
        (frames, hundredths) = (frames + 1, hundredths + frame.delay);
    }
    assert_eq!((frames, hundredths), (40, 200));
}
