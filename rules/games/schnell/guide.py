"""What a newcomer to Schnell is told."""

from rules.catalogue.game import Guide, Term

GUIDE = Guide(
    terms=(
        Term(
            "points", "Points", "What a unit costs. The book prints none, so players agree on them."
        ),
        Term(
            "Company", "Company", "A player's whole force: its cadres, under one Company Commander."
        ),
        Term("Cadre", "Cadre", "A few units that work together under one Cadre Commander."),
        Term("Type", "Unit type", "Infantry, Gun, Gear, Strider, Tank or Transport."),
        Term(
            "Skill", "Skill", "Green, Regular, Veteran or Elite. It sets the rolls that it needs."
        ),
        Term("Morale", "Morale", "Worn, Solid or Hardened: how well it stands up to losses."),
        Term("LD", "Leadership", "Dice for initiative and morale, and the CP that it may spend."),
        Term("CP", "Command Points", "Each buys a token to fire later, a re-roll or detection."),
        Term("Actions", "Action points", "Each fires one weapon, or pays for a special action."),
        Term("Move", "Movement", "The inches that it covers in each way that it moves."),
        Term("ATT", "Attack", "Added to the number that it needs to hit, so lower is better."),
        Term("DEF", "Defense", "Added to the number that an attacker needs to hit it."),
        Term("AR", "Armor Rating", "Added to a d12. A total above the weapon's AP stops the hit."),
        Term("Boxes", "Damage boxes", "The damage that it can take."),
        Term("Range", "Range", "How far a weapon reaches. Hits are harder at long range."),
        Term("ROF", "Rate of Fire", "The dice that a weapon rolls to hit."),
        Term("AP", "Armor Piercing", "Set against the target's AR roll. Higher is better."),
        Term("Firepower", "Firepower", "The roll that a hit needs to do damage through armor."),
    ),
    factions={"generic": "Any miniatures that you own, at prices agreed with your opponent."},
)
