//! Packs the sites onto one sheet. Distances are in tiles.

use bevy::prelude::*;

use crate::action::site::Site;
use crate::rules::geometry::{bounding_box, cells_covering, centre_of};

/// Where each site lies on the exported map, in tiles.
pub(super) struct SheetLayout<'a> {
    pub size: IVec2,
    /// How much wall is shown round each floor.
    pub wall: f32,
    pub places: Vec<PlacedSite<'a>>,
}

/// A site on a sheet.
pub(super) struct PlacedSite<'a> {
    pub site: &'a Site,
    /// The part of the site that is shown.
    pub area: IRect,
    /// The offset that moves it onto the sheet.
    pub shift: IVec2,
}

impl PlacedSite<'_> {
    /// Converts a position in the site to a position on the sheet.
    pub fn on_sheet(&self, at: Vec2) -> Vec2 {
        at + self.shift.as_vec2()
    }
}

impl<'a> SheetLayout<'a> {
    /// Lays the sites out for reading, in the order of their numbers, with room for labels and a `title`.
    pub fn in_key_order(sites: &[&'a Site], wall: f32, title: IVec2) -> Self {
        let areas = shown_areas(sites, wall + 1.5);
        let width = (1.7 * (total_area(&areas) + title.element_product()) as f32).sqrt();
        Self::pack(sites, &areas, 0..areas.len(), width as i32, title, wall)
    }

    /// Lays the sites out one under another.
    pub fn stacked(sites: &[&'a Site], wall: f32) -> Self {
        let areas = shown_areas(sites, wall);
        Self::pack(sites, &areas, 0..areas.len(), 0, IVec2::ZERO, wall)
    }

    /// Lays the sites out on the smallest sheet of several tries.
    pub fn tightest(sites: &[&'a Site], wall: f32) -> Self {
        let areas = shown_areas(sites, wall);
        let side = (total_area(&areas) as f32).sqrt();
        let measures: [fn(IVec2) -> i32; 3] = [|size| size.y, |size| size.x, IVec2::element_product];
        let mut tries = Vec::new();
        for measure in measures {
            let mut order: Vec<usize> = (0..areas.len()).collect();
            order.sort_by_key(|&id| -measure(areas[id].size()));
            let widths = (0..16).map(|step| (side * (0.9 + 0.04 * step as f32)) as i32);
            tries
                .extend(widths.map(|width| Self::pack(sites, &areas, order.iter().copied(), width, IVec2::ZERO, wall)));
        }
        tries.into_iter().min_by_key(|layout| layout.size.element_product()).expect("there are many tries")
    }

    /// Puts each area, in `order`, in the highest place where it fits. The top left `corner` is left empty.
    fn pack(
        sites: &[&'a Site],
        areas: &[IRect],
        order: impl Iterator<Item = usize>,
        width: i32,
        corner: IVec2,
        wall: f32,
    ) -> Self {
        let width = areas.iter().map(IRect::width).fold(width.max(corner.x), i32::max);
        let mut taken = vec![IRect::from_corners(IVec2::ZERO, corner)];
        let mut places = Vec::new();
        for id in order {
            let corners = taken.iter().flat_map(|a| {
                taken.iter().flat_map(move |b| [a.min.x, a.max.x].map(|x| [b.min.y, b.max.y].map(|y| IVec2::new(x, y))))
            });
            let tries = corners.flatten().map(|min| IRect { min, max: min + areas[id].size() });
            let free = tries
                .filter(|place| place.max.x <= width && taken.iter().all(|other| other.intersect(*place).is_empty()));
            let place = free.min_by_key(|place| (place.min.y, place.min.x)).expect("there is room below the rest");
            places.push(PlacedSite { site: sites[id], area: areas[id], shift: place.min - areas[id].min });
            taken.push(place);
        }
        Self { size: taken.iter().map(|place| place.max).fold(IVec2::ZERO, IVec2::max), wall, places }
    }
}

/// Returns the bounds of each site's floor, with `margin` tiles round it.
fn shown_areas(sites: &[&Site], margin: f32) -> Vec<IRect> {
    let shown = |site: &Site| {
        let open: Vec<Vec2> =
            site.tiles.iter().filter(|(_, tile)| tile.flesh < 0.0).map(|(at, _)| centre_of(at)).collect();
        // Even edges keep every site on one grid of 5 ft squares.
        let area = cells_covering(bounding_box(&open).inflate(margin));
        IRect { min: area.min & !1, max: (area.max + 1) & !1 }
    };
    sites.iter().copied().map(shown).collect()
}

/// The sum of the rectangles' areas, in square tiles.
fn total_area(areas: &[IRect]) -> i32 {
    areas.iter().map(|area| area.size().element_product()).sum()
}
