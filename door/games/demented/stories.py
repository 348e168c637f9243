"""What the Gazette tells of Demented Dealer: the last round's melds, and those missed by its last card."""

from door.gazette.story import Kind

MILLION = Kind(
    "million",
    heads=("A million", "Round seven pays", "Three of a kind", "New money"),
    headlines=(
        "{who} melds for a million",
        "Three {rank}s make {who} a million",
        "Round seven comes in for {who}",
    ),
    texts=(
        "{who} lined up three {rank}s in round seven of {game}, for a million.",
        "{who} needed two {rank}s in the last round of {game}, and got them. They paid a million.",
        "Three {rank}s in round seven took {who} to {money:$} at {game}.",
        "{who} made a million in the last round of {game}, out of {rank}s.",
        "The {rank}s came in for {who} in round seven of {game}, and brought a million with them.",
    ),
    asides=(
        "Several cousins have been in touch.",
        "The bank stayed open late.",
        "The paper has always thought highly of {who}, and takes subscriptions.",
        "It will not change anything, they all say.",
        "The {rank}s are resting.",
    ),
    briefs=(
        "Three {rank}s in round seven paid {who} a million.",
        "{who}'s {rank}s paid a million.",
        "A million of {who}'s money came from three {rank}s, in the last round.",
    ),
)
MILLIONS = Kind(
    "millions",
    heads=("Millions", "Lightning strikes"),
    headlines=(
        "{who} makes {melds:words} million in one round",
        "{melds:Words} melds in round seven for {who}",
    ),
    texts=(
        "{who} made {melds:words} melds in round seven of {game}, at a million each.",
        "One meld in round seven is thought lucky. {who} had {melds:words}, and finished on {money:$}.",
    ),
    asides=("The deck has been taken away for tests.", "Our older readers may recall something like it."),
    briefs=("{who} had {melds:words} melds in round seven.",),
)
NEAR_MISS = Kind(
    "near-miss",
    heads=("So near", "One card short", "The last card"),
    headlines=("{who} is one card from a million", "Wanted by {who}: one {wanted}"),
    texts=(
        "{wanted:A} on the last card would have paid {who} a million. It was {came:a}.",
        "{came:A} came last for {who} at {game}. {wanted:A} would have paid a million.",
        "{who} had a box waiting for {wanted:a}, and a million riding on it. The dealer sent {came:a}.",
        "Lost, in round seven: one {wanted}, worth a million to {who}. {came:A} was handed in.",
        "{who} was {wanted:a} away from a million at {game}. {came:A} turned up instead.",
    ),
    asides=(
        "The dealer regrets any inconvenience.",
        "The {wanted} has not said where it was.",
        "It could have happened to anyone, and usually does.",
    ),
    briefs=(
        "{who} was one {wanted} short of a million-dollar meld.",
        "{wanted:A} on the last card would have paid {who} a million.",
        "{who} needed {wanted:a} at the last for a million, and drew {came:a}.",
    ),
    win=False,
)
KINDS = (MILLION, MILLIONS, NEAR_MISS)
