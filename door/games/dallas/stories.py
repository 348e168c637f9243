"""What the Gazette tells of Dallas: thefts, comebacks and close finishes."""

from door.gazette.story import Kind

THEFT = Kind(
    "theft",
    heads=(
        "Police blotter",
        "{goods} missing",
        "Daylight robbery",
        "Change of ownership",
        "Lost property",
    ),
    headlines=(
        "{who} lifts {worth:short} of {goods} from {other}",
        "{worth:short} in {goods} gone; {who} sought",
        "{who} relieves {other} of {worth:short}",
    ),
    texts=(
        "{other} had {worth:short} in {goods} until round {round} of {game}, when {who} came by.",
        "{who} took {worth:short} of {goods} from {other} at {game}, with one card.",
        "{other} reports the loss of {worth:short} in {goods}. It was last seen with {who}.",
        "{goods} worth {worth:short} passed from {other} to {who} at {game}. No money changed hands.",
        "{who} admired {other}'s {goods} at {game}, all {worth:short} of it, and then had it.",
        "{other} left {worth:short} of {goods} unlocked at {game}. {who} is looking after it.",
        "{who} has gone into {goods}, at {game}, with {worth:short} that used to be {other}'s.",
        "{other} built up {worth:short} in {goods} at {game}. {who} is grateful.",
    ),
    asides=(
        "The sheriff has read the rules, and says that it is allowed.",
        "Residents are reminded to lock up their Investments.",
        "No arrests are expected.",
        "There were witnesses, but they were looking at their own cards.",
        "The insurers point to the small print.",
        "It is being described as a merger.",
    ),
    briefs=(
        "In the same game, {who} took {worth:short} of {goods} from {other}.",
        "Along the way, {who} made off with {worth:short} of {other}'s {goods}.",
        "It was also the game in which {other} lost {worth:short} of {goods} to {who}.",
    ),
)
ROBBED = THEFT._replace(key="robbed", win=False)  # a bot is the thief
COMEBACK = Kind(
    "comeback",
    heads=("From behind", "A comeback", "Not dead yet"),
    headlines=("{who} comes back from {behind:short} down", "{who} runs down {other}"),
    texts=(
        "{who} was {behind:short} behind {other} after round {round} of {game}, and won.",
        "After round {round} of {game}, {other} led {who} by {behind:short}. {who} won all the same.",
        "{who} let {other} get {behind:short} ahead at {game}, and then won.",
    ),
    asides=(
        "The paper had already set the other headline.",
        "Those who left early to beat the traffic are asked to read this twice.",
        "It is now being called a plan.",
        "The obituary has been put back in the drawer.",
    ),
    briefs=("{who} had been {behind:short} behind at one time.", "{who} won from {behind:short} down."),
)
CLOSE_FINISH = Kind(
    "close-finish",
    heads=("By a nose", "A close thing", "Small change"),
    headlines=("{who} edges {other} by {margin:short}", "{who} by a nose"),
    texts=(
        "{who} beat {other} at {game} by {margin:short}, finishing on {money:short}.",
        "After {rounds:words} rounds of {game}, {who} had {margin:short} more than {other}. It was enough.",
        "{other} came within {margin:short} of {who} at {game}. Around here that is a tip.",
    ),
    asides=("The money was counted twice.", "Both parties have since sat down.", "A win is a win."),
    briefs=("{who} won by only {margin:short}.", "{other} was just {margin:short} behind."),
)
KINDS = (THEFT, ROBBED, COMEBACK, CLOSE_FINISH)
