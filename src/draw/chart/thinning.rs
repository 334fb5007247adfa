//! Long series, cut down to what a picture can show. No peak is lost.

use std::ops::Range;

use super::{Scale, Series, extent};
use crate::sim::math::Point;

impl Series {
    /// Its ends, and in each column the lowest point and the highest.
    pub(super) fn line(&self, x: Scale, y: Scale) -> Vec<Point> {
        let mut kept = vec![0];
        for column in self.columns(x) {
            let (mut low, mut high, mut least, mut most) = (column.start, column.start, f64::MAX, f64::MIN);
            for (index, &[_, value]) in (column.start..).zip(&self.points[column]) {
                if value < least {
                    (low, least) = (index, value);
                }
                if value > most {
                    (high, most) = (index, value);
                }
            }
            kept.extend([low.min(high), low.max(high)]);
        }
        kept.extend(self.points.len().checked_sub(1));
        let points = kept.into_iter().filter_map(|index| self.points.get(index)).filter(|point| !point[1].is_nan());
        let mut line: Vec<_> = points.map(|point| Point::new(x.at(point[0]), y.at(point[1]))).collect();
        line.dedup();
        line
    }

    /// In each column, the farthest that the band reaches.
    pub(super) fn band(&self, x: Scale, y: Scale) -> Vec<[Point; 2]> {
        let rung = |column: Range<usize>| {
            let at = x.at(self.points[column.start][0]);
            let pairs = self.points[column.clone()].iter().zip(self.spreads.get(column)?);
            let edges = extent(pairs.flat_map(|(point, spread)| [point[1] - spread, point[1] + spread]));
            Some(edges.map(|edge| Point::new(at, y.at(edge))))
        };
        self.columns(x).map_while(rung).collect()
    }

    /// Runs of points that lie within one unit of the picture.
    fn columns(&self, x: Scale) -> impl Iterator<Item = Range<usize>> {
        let mut start = 0;
        std::iter::from_fn(move || {
            let edge = x.value(x.at(self.points.get(start)?[0]) + 1.0);
            let length = self.points[start..].partition_point(|point| point[0] < edge).max(1);
            start += length;
            Some(start - length..start)
        })
    }
}
