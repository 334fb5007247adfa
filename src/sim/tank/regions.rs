//! Finds out whether obstacles seal two places off from each other.
//!
//! Obstacles that are too close to pass between are joined by a barrier, to each other or to the arena's side. Two
//! places are sealed off exactly when some cycle of barriers encloses one and not the other, and then a straight line
//! between them crosses that cycle an odd number of times. Each cycle has a random mark, and each barrier carries the
//! exclusive or of its cycles' marks, so one sum over the barriers that the line crosses tests every cycle at once.

use super::Obstacle;
use crate::sim::math::{Point, Seed, Segment};

/// Obstacles that are nearer than this touch, whatever rounding says.
const TOUCHING: f32 = 0.01;

pub struct Regions {
    /// The segments of the barriers that lie on a cycle, with their marks.
    fences: Vec<(Segment, u64)>,
}

/// A gap that is too narrow to pass.
struct Barrier {
    /// The numbers of two obstacles. The arena's side comes after them all.
    ends: [usize; 2],
    /// From a fixed point of one, across the gap, to a fixed point of the other.
    path: [Point; 4],
}

impl Regions {
    /// Finds the regions for something that needs a gap of `width`, in an arena of `size`.
    pub fn new(obstacles: &[Obstacle], size: f32, width: f32) -> Self {
        let barriers = barriers(obstacles, size, width.max(TOUCHING));
        let marked = barriers.iter().zip(marks(&barriers, obstacles.len() + 1)).filter(|&(_, mark)| mark != 0);
        let fences = marked.flat_map(|(barrier, mark)| {
            barrier.path.array_windows().map(move |&[from, to]| (Segment::new(from, to), mark))
        });
        Self { fences: fences.filter(|(fence, _)| fence.from != fence.to).collect() }
    }

    /// Whether there is a way between two places that are clear of the obstacles.
    pub fn joins(&self, start: Point, end: Point) -> bool {
        let line = Segment::new(start, end);
        self.fences.iter().filter(|(fence, _)| line.crosses(*fence)).fold(0, |sum, (_, mark)| sum ^ mark) == 0
    }
}

fn barriers(obstacles: &[Obstacle], size: f32, width: f32) -> Vec<Barrier> {
    let sides = Obstacle::Box { x: 0.0, y: 0.0, width: size, height: size }.edges();
    let shapes: Vec<_> = obstacles.iter().map(|it| (it.edges(), it.rounding(), it.bounds(width / 2.0))).collect();
    let mut barriers = Vec::new();
    for (index, (edges, rounding, (min, max))) in shapes.iter().enumerate() {
        let narrow_gap = |others: &[Segment], other_rounding: f32| {
            let mut bridges = edges.iter().flat_map(|edge| others.iter().map(|&other| edge.bridge(other)));
            bridges.find(|bridge| bridge.length() < width + rounding + other_rounding)
        };
        for gap in sides.iter().filter_map(|&side| narrow_gap(&[side], 0.0)) {
            barriers.push(Barrier { ends: [index, obstacles.len()], path: [edges[0].from, gap.from, gap.to, gap.to] });
        }
        for (other, (others, other_rounding, (low, high))) in shapes[..index].iter().enumerate() {
            let is_near = low.x < max.x && min.x < high.x && low.y < max.y && min.y < high.y;
            if is_near && let Some(gap) = narrow_gap(others, *other_rounding) {
                barriers
                    .push(Barrier { ends: [index, other], path: [edges[0].from, gap.from, gap.to, others[0].from] });
            }
        }
    }
    barriers
}

/// Each barrier outside a spanning forest closes one cycle, and gives its mark to the forest's path between its ends.
fn marks(barriers: &[Barrier], nodes: usize) -> Vec<u64> {
    let mut neighbours = vec![Vec::new(); nodes];
    for (index, &Barrier { ends: [a, b], .. }) in barriers.iter().enumerate() {
        neighbours[a].push((b, index));
        neighbours[b].push((a, index));
    }
    let mut marks: Vec<_> = (0..barriers.len()).map(|index| Seed(0).nth(index as u64).0).collect();
    let (mut seen, mut branches) = (vec![false; nodes], Vec::new());
    let mut frontier: Vec<_> = (0..nodes).map(|root| (root, None)).collect();
    while let Some((node, by)) = frontier.pop() {
        if !std::mem::replace(&mut seen[node], true) {
            branches.extend(by.map(|barrier| (node, barrier)));
            frontier.extend(neighbours[node].iter().map(|&(next, barrier)| (next, Some(barrier))));
        }
    }
    // From the leaves up: a cycle that enters a node leaves it again, so the marks at each node cancel.
    for (node, branch) in branches.into_iter().rev() {
        marks[branch] ^= neighbours[node].iter().fold(0, |sum, &(_, barrier)| sum ^ marks[barrier]);
    }
    marks
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn a_gap_joins_two_halves_if_it_is_wide_enough() {
        let wall = |y, height| Obstacle::Box { x: 300.0, y, width: 1.0, height };
        let (left, right) = (Point::new(100.0, 100.0), Point::new(315.0, 500.0));
        for (gap, joins) in [(24.1, true), (23.9, false), (0.0, false)] {
            let inner = vec![wall(0.0, 200.0), wall(200.0 + gap, 400.0 - gap)];
            for obstacles in [inner, vec![wall(gap, 600.0 - gap)]] {
                assert_eq!(Regions::new(&obstacles, 600.0, 24.0).joins(left, right), joins, "{gap} px");
            }
        }
    }

    #[test]
    fn a_line_through_corners_and_along_walls_is_judged_rightly() {
        let corners = [(300.0, 100.0), (500.0, 300.0), (300.0, 500.0), (100.0, 300.0), (300.0, 100.0)];
        let walls: Vec<_> =
            corners.windows(2).map(|it| Obstacle::Wall { from: it[0], to: it[1], thickness: 1.0 }).collect();
        let regions = Regions::new(&walls, 600.0, 0.0);
        for (start, end, joins) in [
            ((50.0, 300.0), (300.0, 300.0), false),
            ((50.0, 300.0), (550.0, 300.0), true),
            ((50.0, 350.0), (350.0, 50.0), true),
            ((50.0, 100.0), (550.0, 100.0), true),
        ] {
            assert_eq!(regions.joins(start.into(), end.into()), joins, "{start:?} to {end:?}");
        }
    }

    /// The places on a 2 px grid that a disc reaches from `start`.
    fn flood(obstacles: &[Obstacle], start: (usize, usize), radius: f32) -> Vec<Vec<bool>> {
        let (mut reached, mut frontier) = (vec![vec![false; 101]; 101], vec![start]);
        while let Some((x, y)) = frontier.pop() {
            if !reached[x][y] && is_clear(obstacles, at((x, y)), radius) {
                reached[x][y] = true;
                frontier.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
            }
        }
        reached
    }

    fn at((x, y): (usize, usize)) -> Point {
        Point::new(x as f32, y as f32) * 2.0
    }

    fn is_clear(obstacles: &[Obstacle], place: Point, radius: f32) -> bool {
        place.x.min(place.y).min(200.0 - place.x.max(place.y)) >= radius
            && !obstacles.iter().any(|obstacle| obstacle.touches(place, radius))
    }

    #[test]
    fn regions_agree_with_a_flood_among_random_obstacles() {
        let (random, mut verdicts) = (&mut Seed(1).stream(), [0; 2]);
        for _ in 0..150 {
            let mut up_to = |most: u32| random.random_range(1..=most) as f32;
            let mut obstacle = |kind| match (kind % 3, up_to(200), up_to(200)) {
                (0, x, y) => Obstacle::Box { x, y, width: up_to(70), height: up_to(30) },
                (1, x, y) => Obstacle::Disc { x, y, radius: up_to(20) },
                (_, x, y) => Obstacle::Wall { from: (x, y), to: (up_to(200), up_to(200)), thickness: up_to(4) },
            };
            let obstacles: Vec<_> = (0..9).map(&mut obstacle).collect();
            let places = (0..40).map(|_| (up_to(99) as usize, up_to(99) as usize));
            let places: Vec<_> = places.filter(|&place| is_clear(&obstacles, at(place), 8.0)).collect();
            let Some(&start) = places.first() else { continue };
            // The grid is coarse, so it is sure only for a disc that is a little larger, or a little smaller.
            let [larger, smaller] = [7.0, 4.0].map(|radius| flood(&obstacles, start, radius));
            let regions = Regions::new(&obstacles, 200.0, 12.0);
            for &(x, y) in places.iter().filter(|&&(x, y)| larger[x][y] == smaller[x][y]) {
                assert_eq!(regions.joins(at(start), at((x, y))), larger[x][y], "{obstacles:?}");
                verdicts[usize::from(larger[x][y])] += 1;
            }
        }
        assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
    }
}
