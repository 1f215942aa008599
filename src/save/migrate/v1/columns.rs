//! The columns of a snapshot in format 1, and their names today.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::rules::packing::{DecodeError, Packed, Value};
use crate::rules::snapshot::Snapshot;

/// Each burrow column's name in format 1 and its name today, as `old=new`.
pub const BURROW_COLUMNS: &str = "\
    OfTheBurrow=entities Larder=larder Royal=royal_larder LarderOf=larder_of HasLarder=has_larder Spider=spider \
    Queen=queen LivesIn=lives_in Occupant=occupant LastWove=last_woven Room=room Monster=monster Token=token \
    CarriedBy=carried_by Carries=carries Trace=trace Age=age Fate=rules_rng Fancy=cosmetic_rng \
    GivenNames=used_names Annals=history Numbering=next_ids Page=map";
/// Each dive column's name in format 1 and its name today, as `old=new`.
pub const LEVIATHAN_COLUMNS: &str = "\
    OfTheLeviathan=entities Hazard=hazard CarriedBy=carried_by Harpoon=harpoon \
    Claim=claim Summons=claimant_due Follower=follower Fallen=dead_sailor Health=health Defence=defence \
    Save=saving_throw Prone=prone Poisoned=poisoned Torch=torch Torches=inventory Doused=doused \
    Tossed=thrown_torch Position=position Inside=in_room Holds=room_contents Body=body Stride=velocity \
    Shove=knockback Facing=facing Native=home_room Airborne=flying Rooted=immobile Stocked=treasure_index \
    Intent=input Route=path Visited=visited Trail=last_exit CameThrough=entered_at Sailor=sailor Explorer=player \
    Dodge=dodge Swimming=swimming Loot=loot Haul=party Looting=looting Breath=breath Winded=winded Waterlogged=waterlogged \
    Friend=friend Fleeing=fleeing Tested=morale_tested Mimicry=mimic_chest Swallowed=mimic_loot Dormant=dormant \
    Peaceful=peaceful Hunt=pursuit WindUp=wind_up Creature=creature Group=group MemberOf=member_of \
    Members=members NextAttack=next_attack Corpse=corpse Latched=latched_onto HeldBy=held_by Web=web \
    Sheltered=sheltered Parley=bargain Emigrant=emigrant GillWall=gill_wall Floods=floods Ichor=ichor \
    Pulse=pulse LastHeart=last_heart Ticklish=cough_timer Oxygen=oxygen Flaring=flaring OrganAir=room_air \
    Throat=taunts Wind=wind Tongue=tongue Acid=acid LastBurned=last_burned Yolk=yolk Site=room Census=body_count \
    Wandering=wanderer_spawner Anatomy=anatomy Experience=experience Record=run_stats Clock=clock \
    Luck=gameplay_rng Outcome=outcome Thread=legacy Sinking=sinking";

/// A snapshot in format 1: packed columns under their old names.
#[derive(Deserialize)]
pub struct V1Snapshot {
    pub columns: BTreeMap<String, Packed>,
}

impl V1Snapshot {
    /// Looks up a column that must be there.
    pub fn column(&self, name: &str) -> Result<&Packed, DecodeError> {
        self.columns.get(name).ok_or(missing_error(name))
    }

    /// Converts it to today's snapshot, by renaming each column as the `old=new` pairs say.
    pub fn into_snapshot(self, names: &'static str) -> Result<Snapshot, DecodeError> {
        let names: BTreeMap<&str, &str> = names.split_whitespace().filter_map(|pair| pair.split_once('=')).collect();
        let columns = self.columns.into_iter().map(|(old, column)| match names.get(old.as_str()) {
            Some(&new) => Ok((new.into(), column)),
            None => Err(DecodeError::new(format!("{old} is unknown"))),
        });
        columns.collect::<Result<_, _>>().map(Snapshot)
    }
}

/// Looks up a field of an untyped struct, to change it.
pub fn field_mut<'a>(value: &'a mut Value, name: &str) -> Result<&'a mut Value, DecodeError> {
    let mut fields = value.as_map_mut().into_iter().flatten();
    fields.find(|(key, _)| key.as_text() == Some(name)).map(|(_, value)| value).ok_or(missing_error(name))
}

/// Makes the error for a column or field that is not there.
pub fn missing_error(name: &str) -> DecodeError {
    DecodeError::new(format!("{name} is missing"))
}
