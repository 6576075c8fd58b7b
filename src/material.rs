//! What a surface is made of.

use crate::geometry::Vector;

/// How a surface feels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// 1 is rock. Under 1, the player gains and loses speed gradually.
    pub friction: f64,
    /// The share of the landing speed given back. Above 1 it is a spring.
    pub bounce: f64,
    /// How fast its top moves rightwards, in pixels of the tuning a second.
    pub conveyor: f64,
    /// The health that a hazard takes. With 0 it kills.
    pub damage: u32,
}

impl Material {
    pub(crate) const SMOOTH: Self = Self {
        friction: 0.0,
        bounce: 0.0,
        conveyor: 0.0,
        damage: 0,
    };

    /// Whether a wall of it gives no hold for a wall slide or a wall jump.
    pub(crate) fn is_smooth(self) -> bool {
        self.friction == 0.0
    }

    /// The velocity that its conveyor gives to a face with this normal. Only tops move.
    pub(crate) fn conveyed(self, normal: Vector) -> Vector {
        Vector::new(-normal.y, normal.x) * self.conveyor * f64::from(normal.y < -0.1)
    }

    pub(crate) fn is_ice(self) -> bool {
        self.friction < 1.0
    }
}

impl Default for Material {
    fn default() -> Self {
        Self {
            friction: 1.0,
            bounce: 0.0,
            conveyor: 0.0,
            damage: 0,
        }
    }
}
