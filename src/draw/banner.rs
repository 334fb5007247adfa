//! Words over a picture of a game, which never hide its agent.

use super::lettering::Lettering;
use super::palette::BACKDROP;
use super::{Colour, Pen, Picture, Text};
use crate::sim::math::Point;

/// The distance between two lines, as a multiple of the letters' size.
const LINE: f32 = 1.2;

/// How a game ended, in a box at the edge of its picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Banner {
    /// What it says, such as "arrived after 300 steps".
    pub words: String,
    /// The colour of its words and its border.
    pub colour: Colour,
    /// Where the agent is in the picture.
    pub agent: Point,
    /// How far around the agent the picture must stay in sight.
    pub clearance: f32,
}

impl Banner {
    /// Draws it between two corners, at the edge beside which the agent leaves most room for letters of this size.
    /// If no side has enough it takes more lines, and only then smaller letters.
    pub fn draw(&self, picture: &mut Picture, [from, to]: [Point; 2], letters: f32) {
        let (whole, reach) = (to - from, Point::new(self.clearance, self.clearance));
        let (before, after) = (self.agent - reach - from, to - self.agent - reach);
        let (above, below) = ((Point::new(whole.x, before.y), (0.5, 0.0)), (Point::new(whole.x, after.y), (0.5, 1.0)));
        let [nearer, farther] = if before.y < after.y { [above, below] } else { [below, above] };
        let sides = [(Point::new(before.x, whole.y), (0.0, 0.5)), (Point::new(after.x, whole.y), (1.0, 0.5))];

        let (lettering, margin) = (Lettering::bold(letters), Point::new(0.8, 0.8) * letters);
        let options = [3, 2, 1].into_iter().flat_map(|most| {
            // A little over an even share, since a line can end only between two words.
            let lines = lettering.wrap(&self.words, 1.2 * lettering.width(&self.words) / most as f32, most);
            let width = lines.iter().map(|line| lettering.width(line)).fold(0.0, f32::max);
            let size = Point::new(width + 1.4 * letters, (0.7 + LINE * lines.len() as f32) * letters);
            let needed = size + margin;
            let fit = |room: Point| (room.x.min(whole.x) / needed.x).min(room.y.min(whole.y) / needed.y).min(1.0);
            [sides[0], sides[1], nearer, farther].map(|(room, edge)| (fit(room), edge, size, lines.clone()))
        });
        // Of equal options the last wins, which has the fewest lines.
        let best = options.filter(|option| option.0 > 0.0).max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((scale, (across, down), size, lines)) = best else { return };
        let spare = whole - (size + margin) * scale;
        let centre = from + Point::new(spare.x * across, spare.y * down) + (size + margin) * (scale / 2.0);
        let (letters, edge) = (letters * scale, Pen::solid(letters * scale / 12.0, self.colour));
        picture.rectangle_around(centre, size * scale, letters / 2.0, BACKDROP.faded(0.9), edge);
        for (index, line) in lines.iter().enumerate() {
            let offset = Point::new(0.0, (index as f32 - (lines.len() - 1) as f32 / 2.0) * LINE * letters);
            picture.text(Text { bold: true, ..Text::new(line, centre + offset, letters, self.colour) });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::Figure;

    #[test]
    fn it_is_in_the_picture_and_clear_of_the_agent_wherever_that_is() {
        for world in [Point::new(600.0, 600.0), Point::new(800.0, 60.0), Point::new(60.0, 800.0)] {
            for place in 0..121 {
                let agent = Point::new(world.x * (place % 11) as f32, world.y * (place / 11) as f32) * 0.1;
                let words = "arrived after 300 steps: fitness 0.76".into();
                let mut picture = Picture::new(world);
                let banner = Banner { words, colour: BACKDROP, agent, clearance: 30.0 };
                banner.draw(&mut picture, [Point::default(), world], world.x / 28.0);
                let Figure::Box { corner: from, size, .. } = picture.figures[0] else { panic!("it has a box") };
                let to = from + size;
                let nearest = Point::new(agent.x.clamp(from.x, to.x), agent.y.clamp(from.y, to.y));
                assert!((nearest - agent).length() >= 30.0, "{agent:?} in {world:?}");
                assert!(from.x.min(from.y) >= 0.0 && to.x <= world.x && to.y <= world.y && size.x > 0.4 * world.x);
            }
        }
    }
}
