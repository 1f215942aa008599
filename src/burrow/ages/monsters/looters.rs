//! When the age is over, looters come for the most renowned relics, and take them towards the sea.

use super::Ruin;
use crate::burrow::History;
use crate::burrow::lore::{SEAGOING_RELICS, treasures_by_renown};
use crate::burrow::model::monster::{Monster, TokenCarriedBy, TokenKind};
use crate::burrow::model::monster_event::MonsterEvent;
use crate::content::MonsterKind;
use crate::rules::names;

impl Ruin<'_> {
    /// Sends a looter for each of the most renowned relics that adventurers have not already taken away.
    pub(super) fn carry_off_relics(&mut self) {
        let relics = treasures_by_renown(&self.0.resource::<History>().entries);
        let first_name = self.search(|_, dice| dice.index(names::looter_count()));
        for (turn, treasure) in (first_name..).zip(relics.into_iter().take(SEAGOING_RELICS)) {
            let found = self.all_tokens().into_iter().find(|(_, token, _)| token.kind == TokenKind::Treasure(treasure));
            let Some((token, lying, bearer)) = found else { continue };
            let holder = bearer.map(|bearer| self.monster(bearer));
            let at = holder.as_ref().map_or(lying.at, |holder| holder.at);
            let monster = Monster { name: names::looter(turn).into(), ..self.new_monster(MonsterKind::Looter, at) };
            let looter = self.spawn_monster(monster.clone());
            self.0.entity_mut(token).insert(TokenCarriedBy(looter));
            self.report(MonsterEvent::Stole { monster, treasure, holder });
            self.leave_for_the_sea(looter);
        }
    }
}
