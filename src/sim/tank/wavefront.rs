//! Driving distances round the obstacles, found by the wavefront algorithm: a breadth-first search over a grid.

use super::Task;
use crate::sim::math::Point;

const SIDE: usize = u128::BITS as usize;

/// A bit for each square, row by row.
type Squares = [u128; SIDE];

/// The arena cut into 128 × 128 squares, each marked by whether a tank fits there.
pub struct OccupancyGrid {
    free: Squares,
    /// The side of a square, in pixels.
    square: f32,
}

/// The driving distance from one place to every square. Wave `n` holds the squares that are at most `n` squares away.
pub struct Wavefront {
    waves: Vec<Squares>,
    square: f32,
}

impl OccupancyGrid {
    pub(super) fn new(task: &Task) -> Self {
        let square = task.rules.size / SIDE as f32;
        // Lenient, so that a narrow door stays open, but never so much that a wave could step over a wall.
        let reach = (task.rules.radius - square / 2.0).max(0.75 * square);
        let mut free = [u128::MAX; SIDE];
        for obstacle in &task.obstacles {
            let (min, max) = obstacle.bounds(reach);
            let ((left, top), (right, bottom)) = (square_of(min, square), square_of(max, square));
            for (column, row) in (left..=right).flat_map(|column| (top..=bottom).map(move |row| (column, row))) {
                let centre = Point::new(column as f32 + 0.5, row as f32 + 0.5) * square;
                free[row] &= !(u128::from(obstacle.touches(centre, reach)) << column);
            }
        }
        Self { free, square }
    }

    /// Finds the distances from a place. Only every other wave goes diagonally, so that a route is measured at nine
    /// tenths of its length or more.
    pub fn spread(&self, from: Point) -> Wavefront {
        let (column, row) = square_of(from, self.square);
        let mut inside = [0; SIDE];
        inside[row] = 1 << column;
        let mut waves = vec![inside];
        // The place's own square may count as blocked, so the first wave goes every way.
        for is_diagonal in [true, false].into_iter().cycle() {
            let wide = inside.map(|row| row | row << 1 | row >> 1);
            let beside = if is_diagonal { &wide } else { &inside };
            let wave: Squares = std::array::from_fn(|row| {
                wide[row]
                    | beside[row.saturating_sub(1)]
                    | beside[(row + 1).min(SIDE - 1)]
                    | waves[waves.len() - 1][row]
            });
            let grown = std::array::from_fn(|row| wave[row] & self.free[row]);
            waves.push(wave);
            if std::mem::replace(&mut inside, grown) == grown {
                break;
            }
        }
        Wavefront { waves, square: self.square }
    }
}

impl Wavefront {
    /// The length in pixels of the drive to a place. It is `None` if the grid is too coarse to show a way.
    pub fn distance(&self, place: Point) -> Option<f32> {
        let (column, row) = square_of(place, self.square);
        let wave = self.waves.partition_point(|wave| wave[row] >> column & 1 == 0);
        (wave < self.waves.len()).then_some(wave as f32 * self.square)
    }

    /// Falls from 1 at the wave's source to 0 at the place with the longest drive.
    pub fn nearness(&self, place: Point) -> f32 {
        self.distance(place).map_or(0.0, |distance| 1.0 - distance / (self.waves.len() as f32 * self.square))
    }
}

fn square_of(place: Point, square: f32) -> (usize, usize) {
    let along = |pixels: f32| ((pixels / square) as usize).min(SIDE - 1);
    (along(place.x), along(place.y))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::tank::Obstacle;

    fn distance(obstacles: &[Obstacle], from: (f32, f32), to: (f32, f32)) -> Option<f32> {
        OccupancyGrid::new(&Task::default().with_obstacles(obstacles)).spread(from.into()).distance(to.into())
    }

    #[test]
    fn an_open_way_is_measured_at_nine_tenths_of_its_length_or_more() {
        for degrees in (0..360).step_by(7) {
            let end = Point::new(300.0, 300.0) + Point::at_degrees(degrees as f32) * 280.0;
            let found = distance(&[], (300.0, 300.0), (end.x, end.y)).unwrap();
            assert!((0.89 * 280.0 - 7.0..280.0 + 7.0).contains(&found), "{found} at {degrees}°");
        }
    }

    #[test]
    fn the_way_goes_round_a_thin_wall_and_through_a_narrow_door() {
        let wall = |from, to| Obstacle::Wall { from, to, thickness: 1.0 };
        // Down to the door at y = 500, and up again.
        let door = [wall((300.0, 0.0), (300.0, 487.0)), wall((300.0, 513.0), (300.0, 600.0))];
        let found = distance(&door, (280.0, 100.0), (320.0, 100.0)).unwrap();
        assert!((790.0..840.0).contains(&found), "{found}");
        assert_eq!(distance(&[wall((0.0, 0.0), (600.0, 600.0))], (300.0, 100.0), (100.0, 300.0)), None);
    }
}
