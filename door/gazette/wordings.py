"""The kinds of story that any game has. `story.py` has the rules of the house style.

`day` is the day that the paper tells of. The house and the bots have no feelings to hurt; callers do.
"""

from door.gazette.story import Kind

# The Dailies: who, game, money, field, house; ahead (how many beat the house), second, gap.

_AGAINST_HOUSE = ("{who} finished on {money:$}, and the house on {house:$}.",)

DAILY = Kind(
    "daily",
    heads=("{game}", "First of {field:words}", "Top of the table", "{day:day}'s Daily"),
    headlines=("{who} takes {game}", "{game} goes to {who}", "{who} heads a field of {field:words}"),
    texts=(
        "{who} topped {game} with {money:$}. {second} was next.",
        "{field:Words} tried {game}. {who} did best, with {money:$}.",
        "{game} went to {who}, with {money:$}, ahead of {second}.",
        "Of {field:words} dealt the same cards at {game}, {who} came out first, on {money:$}.",
        "{who} finished first of {field:words} in {game}, on {money:$}.",
    ),
    asides=(
        "Everybody had the same cards, which rules out the usual excuse.",
        "The honour is good until midnight.",
        "There is no prize, but there is this paragraph.",
        "Fresh cards have been put out for today.",
        "The figures have been added twice, and came out the same.",
        "Readers who feel they could do better know where the cards are kept.",
    ),
    briefs=("{who} headed the day's table, on {money:$}.", "{who} came first of {field:words}."),
)
DAILY_SHARED = Kind(
    "daily-shared",
    heads=("Dead heat", "Nothing in it", "Honours shared"),
    headlines=("{who} and {second} cannot be parted", "Dead heat in {game}"),
    texts=(
        "{who} and {second} were level at the top of {game}, on {money:$}.",
        "{game} ended with {who} and {second} both first, on {money:$}.",
        "Nothing came between {who} and {second} in {game}: {money:$} each.",
        "{who} made {money:$} in {game}, and shares the top step with {second}.",
        "No caller in {game} passed {who} or {second}, and neither passed the other: {money:$}.",
    ),
    asides=("The paper has looked for a difference, and gives up.", "They will have to share the paragraph."),
    briefs=("{who} and {second} shared first place in the day's table.",),
)
DAILY_CROWDED = DAILY_SHARED._replace(
    heads=("Crowded at the top", "Standing room only"),
    headlines=("{who} shares first place in {game}",),
    texts=(
        "{who} and {second} were among those level at the top of {game}, on {money:$}.",
        "First place in {game}, at {money:$}, had to hold {who}, {second} and more besides.",
    ),
    asides=("A wider podium has been ordered.", "They will have to share the paragraph."),
    briefs=("{who} had a share of first place, on {money:$}.",),
)
DAILY_IN_THE_RED = Kind(
    "daily-in-the-red",
    heads=("Red ink", "Hard times", "A lean day"),
    headlines=("No caller turns a profit in {game}", "Hard times at {game}"),
    texts=(
        "All {field:words} who tried {game} finished in debt. Nobody owed less than {who}, on {money:$}.",
        "{game} paid no caller a cent. {who}'s {money:$} was as good as it got.",
    ),
    asides=("The cards have been spoken to.", "The bank is being understanding.", "Soup will be served."),
    briefs=("No caller finished out of debt.",),
    win=False,
)
HOUSE_BEATEN_BY_ONE = Kind(
    "house-beaten",
    heads=("House beaten", "One got through", "The only one"),
    headlines=(
        "Only {who} gets past the house",
        "{who} alone beats the house",
        "{who} slips past the house",
    ),
    texts=(
        "{who} alone beat the house in {game}: {money:$} to {house:$}.",
        "Of {field:words} who tried {game}, only {who} beat the house, with {money:$}.",
        "The house made {house:$} in {game}. One caller made more: {who}, with {money:$}.",
        "{field:Words} went up against the house in {game}. {who} came back, {gap:$} to the good.",
        "{who} got {gap:$} past the house in {game}, and the gate was shut on the rest.",
    ),
    asides=(
        "The house would like it noted that it beat or matched everybody else.",
        "The house calls it an isolated incident.",
        "The house is looking into how this was allowed to happen.",
        "The gap in the fence is being seen to.",
    ),
    briefs=("{who} alone beat the house, with {money:$}.",),
)
HOUSE_BEATEN_BY_ALL = Kind(
    "house-routed",
    heads=("Bad day for the house", "Run on the house", "House comes last"),
    headlines=("{who} leads a run on the house", "Everybody beats the house; {who} most"),
    texts=(
        "Every caller in {game} beat the house. {who} led, with {money:$}.",
        "{who} topped {game} with {money:$}. The house, on {house:$}, beat nobody.",
        "The house made less than anyone in {game}. {who} came first, with {money:$}.",
    ),
    asides=("The house has asked for privacy at this time.", "A collection is not being taken up."),
    briefs=("{who} led on {money:$}, and the house came last.",),
)
HOUSE_BEATEN = Kind(
    "house-beaten",
    heads=("House beaten", "One for the callers", "House pays out", "Ahead of the house"),
    headlines=(
        "{who} beats the house by {gap:$}",
        "House outplayed; {who} responsible",
        "{who} has the better of the house",
    ),
    texts=(
        "{who} made {money:$} in {game}. The house, with the same cards, made {house:$}.",
        "{who} beat the house by {gap:$} in {game}.",
        "The house thought {house:$} would do in {game}. {who} had {money:$}.",
        "{game}: {who} {money:$}, the house {house:$}.",
        "{who} finished {game} on {money:$}, which is {gap:$} more than the house.",
    ),
    asides=(
        "The house was not available for comment.",
        "The house blames the cards, which it dealt.",
        "The house says that it takes the long view.",
        "The house has asked for a recount, and got the same answer.",
        "The house expects to open as usual today.",
        "The house is said to be bearing up.",
    ),
    briefs=("{who} beat the house by {gap:$}.", *_AGAINST_HOUSE),
)
HOUSE_LEVEL = Kind(
    "house-level",
    heads=("Level with the house", "To the dollar", "All square", "Great minds", "Honours even"),
    headlines=(
        "{who} matches the house to the dollar",
        "{who} and the house call it even",
        "House cannot shake off {who}",
    ),
    texts=(
        "{who} and the house both made {money:$} in {game}.",
        "{who} made {money:$} in {game}. So did the house.",
        "Not a dollar came between {who} and the house in {game}: {money:$} each.",
        "{game} was a draw between {who} and the house, at {money:$}.",
        "Given the same cards in {game}, {who} and the house had the same idea: {money:$}.",
    ),
    asides=(
        "Each denies copying.",
        "The house regards this as a compliment, and has not said to whom.",
        "The matter is to be taken up again today.",
        "They have not been seen in the same room.",
        "The auditors are satisfied, if a little bored.",
        "Neither will say who had the idea first.",
    ),
    briefs=("{who} finished level with the house, on {money:$}.",),
)
HOUSE_AHEAD = Kind(
    "house-ahead",
    heads=("House holds", "One for the house", "House has its day"),
    headlines=(
        "House holds off {who}",
        "House stays ahead of {who}",
        "House takes the day; {who} may appeal",
    ),
    texts=(
        "The house kept {gap:$} ahead of {who} in {game}.",
        "{game} went the house's way: {house:$}, to {money:$} for {who}.",
        "{who} took on the house in {game}. The house had {house:$}, which was enough.",
        "The house made {house:$} in {game}, and {who} {money:$}.",
        "{who} was {gap:$} short of the house in {game}. It has happened to others.",
    ),
    asides=(
        "The house has been insufferable about it.",
        "The house does play every day, and has no other interests.",
        "A return match has been arranged for today.",
        "The house has ordered extra copies of this issue.",
        "Pride, the paper reminds the house, goes before today's deal.",
    ),
    briefs=_AGAINST_HOUSE,
    win=False,
)
HOUSE_UNBEATEN = Kind(
    "house-unbeaten",
    heads=("House holds", "House unbeaten", "{game}"),
    headlines=("{who} leads the callers; house unbeaten", "{game} goes to {who}"),
    texts=(
        "{who} was first of {field:words} in {game}, with {money:$}. The house had {house:$}.",
        "Nobody beat the house's {house:$} in {game}. {who} led the callers, on {money:$}.",
        "{who} topped {game} with {money:$}. The house's {house:$} was not passed.",
        "{field:Words} called on the house at {game}. {who} got nearest, {gap:$} short.",
        "The house saw off {field:words} callers in {game}. {who} gave it most trouble, with {money:$}.",
    ),
    asides=HOUSE_AHEAD.asides,
    briefs=("{who} led the callers on {money:$}, but the house had {house:$}.",),
)
HOUSE_MATCHED = HOUSE_LEVEL._replace(
    texts=(
        "{who} was first of {field:words} in {game}, and level with the house on {money:$}.",
        "The house made {house:$} in {game}. So did {who}, and nobody made more.",
        "{who} topped {game} with {money:$}, which is just what the house had.",
        "{field:Words} went after the house in {game}. {who} drew level, at {money:$}, and nobody got by.",
        "{who} and the house turned up at {game} in the same {money:$}. No caller had more.",
        "The mark in {game} was the house's {house:$}. {who} hit it exactly, and nobody passed it.",
        "{who} led {game} with {money:$}. The house, asked for its figure, gave the same one.",
        "Nobody beat the house in {game}, but it could not shake off {who}: {money:$} each.",
    ),
    briefs=("{who} led the callers, level with the house.", "{who} finished on top, beside the house."),
)
DAILY_ALONE = Kind(
    "daily",
    heads=("{game}", "{day:day}'s Daily"),
    headlines=("{who} has {game} in hand", "{who} turns out for {game}"),
    texts=("{who} finished {game} on {money:$}.", "{game} had one entrant: {who}, who made {money:$}."),
    briefs=("{who} finished on {money:$}.",),
    win=False,
)
HOUSE_ALONE = Kind(
    "house",
    heads=("House unopposed", "No takers", "A quiet table", "House plays on"),
    headlines=(
        "House makes {house:$}, unopposed",
        "House plays to an empty room",
        "Quiet day; house keeps its hand in",
    ),
    texts=(
        "The house had {day:day}'s {game} to itself, and finished on {house:$}.",
        "The house played {game} alone. It made {house:$}.",
        "{game} had no takers but the house, which came away with {house:$}.",
        "With nobody to watch, the house made {house:$} in {game}.",
        "The house made {house:$} in {game}, and had nobody to tell.",
    ),
    asides=(
        "Whether that could have been beaten will now never be known.",
        "It then put the chairs up and swept.",
        "The house is calling this a win.",
        "Today's cards are on the table, and the chair is pulled out.",
        "It says that it does not mind the quiet.",
        "It has left the porch light on.",
    ),
    win=False,
)
FORECAST = Kind(
    "forecast",
    heads=("The outlook", "Today's weather", "Expected in town"),
    headlines=("{bots} expected today",),
    texts=(
        "{bots} are expected at today's {game}. Dress accordingly.",
        "Today's {game}: {bots}, clearing by midnight.",
        "{bots} will receive callers at {game} until midnight.",
        "Scattered cards all day, with {bots} at {game}.",
        "{bots} have the other chairs at today's {game}.",
        'Today at {game}: {bots}. The form book says of each, "{style}"',
        "A front is moving in on {game}, bringing {bots}.",
        '{bots} play {game} today. We are told of each: "{style}"',
    ),
    win=False,
)

HOUSE_SCORE = Kind(
    "house-score",
    heads=("The running score", "Against the house", "State of the feud"),
    headlines=("{who} and the house: the story so far",),
    texts=(
        "Since {since:date}, {who} has matched or beaten the house in {held} of {tries} Dailies.",
        "Of {who}'s {tries} Dailies since {since:date}, the house has had the better of {lost}.",
    ),
    win=False,
)

# Tables: who, other, game, money; gap (in rating); won, lost and since (of their meetings).

TABLE = Kind(
    "table",
    heads=("At the tables", "Across the table", "A result"),
    headlines=("{who} gets the better of {other}", "{who} beats {other} at {game}"),
    texts=(
        "{who} beat {other} at {game}, finishing on {money:$}.",
        "{who} and {other} sat down to {game}. {who} got up the winner, with {money:$}.",
        "A table of {game} went to {who}, with {money:$}. {other} was there to see it.",
        "{other} gave {who} a game of {game}, and {who} kept it, with {money:$}.",
    ),
    asides=("The chairs have been left where they were.", "Rematches may be had at the usual place."),
    briefs=("{who} left the table the winner, with {money:$}.", "The winning total was {who}'s {money:$}."),
)
UPSET = Kind(
    "upset",
    heads=("An upset", "Against the form", "Ratings confounded"),
    headlines=("{who} upsets {other}", "{who} ignores the ratings, beats {other}"),
    texts=(
        "{who} beat {other} at {game}, though rated {gap} lower.",
        "The ratings put {other} {gap} ahead of {who} at {game}. The cards put {who} first.",
        "{who} started {gap} rating points behind {other} at {game}, and won anyway.",
        "On paper, {other} had {gap} points on {who}. At {game}, {who} won.",
        "{who} had not read the ratings, which favoured {other} by {gap}, and won at {game}.",
    ),
    asides=("The ratings have been spoken to.", "This is why the games are played.", "Form is temporary."),
    briefs=("The winner, {who}, was rated {gap} below {other}.",),
)
RIVALRY = Kind(
    "rivalry",
    heads=("The feud", "Those two again", "Old business"),
    headlines=("{who} has the last word with {other}, for now", "{who} and {other} are at it again"),
    texts=(
        "{who} beat {other} at {game}. Their score since {since:date} is {won} to {lost}.",
        "{game} again: {who} won. That makes it {who} {won}, {other} {lost} since {since:date}.",
        "{who} won the latest at {game}, and stands {won} to {lost} with {other} since {since:date}.",
        "{who} and {other} met again at {game}. {who} won. The tally since {since:date}: {won} to {lost}.",
    ),
    asides=(
        "Neither family has been asked to comment.",
        "Nobody expects that to be the end of it.",
        "The paper has kept the type set up for next time.",
    ),
    briefs=("The win leaves {who} {won} to {lost} with {other} since {since:date}.",),
)

# Honours: who, game (a score table's title), feat (its figure); other, old and since (the old record's).

RECORD = Kind(
    "record",
    heads=("A new record", "Record falls", "For the books"),
    headlines=("{who} breaks the {game} record", "Record falls to {who}"),
    texts=(
        "{who} set a {game} record: {feat}. {other} had held it since {since:date}.",
        "The {game} record is now {feat}, and belongs to {who}. It was {other}'s.",
        "{who} took the {game} record from {other}, with {feat}.",
    ),
    asides=("The sign painter has been sent for.", "The book has been amended, in pencil."),
    briefs=("That game set the {game} record: {feat}.",),
)
OWN_RECORD = Kind(
    "record",
    heads=RECORD.heads,
    headlines=("{who} raises the record", "{who} outdoes {who}"),
    texts=(
        "{who} set a {game} record: {feat}. The last holder, also {who}, takes it well.",
        "{who} already had the {game} record, and has improved it to {feat}.",
        "The {game} record passes from {who} to {who}, and is now {feat}.",
    ),
    asides=("The sign painter need only do the figure.", "The handover was brief."),
    briefs=RECORD.briefs,
)
RECORD_STANDS = Kind(
    "holder",
    heads=("Still standing", "From our files", "The mark to beat"),
    headlines=("{who}'s record stands",),
    texts=(
        "The {game} record is still {who}'s: {feat}, set on {since:date}.",
        "{who} has held the {game} record since {since:date}, with {feat}.",
        "Nobody has bettered {who}'s {game} record of {feat}. It has been dusted.",
        "On {since:date}, {who} set the {game} record at {feat}. There it remains.",
    ),
    win=False,
)
BEST_OF_DAY = Kind(
    "best-of-day",
    heads=("Best of the day", "{day:day}'s best", "A day's work"),
    headlines=("{who} has {day:day}'s best at {game}", "{who} tops the day at {game}"),
    texts=(
        "{who} had {day:day}'s best at {game}: {feat}.",
        "{who} led the day at {game}, with {feat}.",
        "Nobody did better at {game} on {day:day} than {who}: {feat}.",
    ),
    asides=("It all counts.", "The slate has since been wiped."),
)
PERIOD_WON = Kind(
    "hall-of-fame",
    heads=("Hall of fame", "Up on the wall"),
    headlines=("{period} belongs to {who}", "{who} enters the hall of fame"),
    texts=(
        "{who} finished {period} on top at {game}, with {feat}.",
        "The books are closed on {period}. At {game}, first place is {who}'s: {feat}.",
    ),
    asides=("A nail has been found for the picture.", "Everybody now starts again from nothing."),
)

# Titles: who, game, title, bot; since.

TITLE = Kind(
    "title",
    heads=("A new {title}", "Promoted", "Up the ladder", "Appointments"),
    headlines=("{who} beats {bot}, makes {title}", "{who} is promoted to {title}"),
    texts=(
        "{who} got past {bot} at {game}, and is now {title:a}.",
        "{who} is to be addressed as {title}, having beaten {bot} at {game}.",
        "{bot} lost to {who} at {game}. The post of {title} goes with it.",
        "{who} has been made {title}, on the strength of a win over {bot}.",
        "{who} has a new sign on the door, reading {title}. {bot} paid for it, at {game}.",
    ),
    asides=(
        "{bot} is said to be taking it badly.",
        "The position is unpaid.",
        "{bot} has gone to stay with relatives.",
        "{bot} puts it down to the light.",
        "A hat is on order.",
    ),
    briefs=(
        "That game makes {who} {title:a}.",
        "{who} comes away {title:a}.",
        "The win gives {who} the rank of {title}.",
    ),
)
TITLE_STANDS = Kind(
    "holder",
    heads=("Who's who", "Local notables"),
    headlines=("{who} is still the senior {title}",),
    texts=(
        "No title here is higher than {title}. {who} got there first, on {since:date}.",
        "{who} beat {bot} on {since:date}, and nobody has yet gone higher at {game}.",
    ),
    win=False,
)

# Callers: who; game and money; days and since; count.

FIRST_WIN = Kind(
    "first-win",
    heads=("A first win", "Off the mark", "Newcomer wins"),
    headlines=("Newcomer {who} has a first win", "{who} is off the mark"),
    texts=(
        "{who}, who is new here, has a first win: {money:$} at {game}.",
        "{who} won for the first time, at {game}, with {money:$}.",
        "A first win for {who}, at {game}. It came to {money:$}.",
    ),
    asides=("The regulars have stopped offering advice.", "It is understood to be habit-forming."),
    briefs=("The game was {who}'s first win.", "{who} won, for the first time here."),
)
NEWCOMER = Kind(
    "newcomer",
    heads=("New in town", "Arrivals", "A new face"),
    headlines=("{who} arrives in town", "Town welcomes {who}"),
    texts=(
        "{who} signed the book on {day:day}. A chair has been found.",
        "{who} is new here as of {day:day}, and has been shown where the cards are.",
        "{who} arrived on {day:day}. Readers are asked to be civil until the deal.",
    ),
    asides=("The paper wishes every newcomer luck, within reason.",),
    win=False,
)
NEWCOMERS = NEWCOMER._replace(
    heads=("New in town", "Arrivals", "New faces"),
    texts=(
        "{other} and {who} both signed the book on {day:day}. Chairs have been found.",
        "{day:day}'s arrivals included {other} and {who}. They have been shown where the cards are.",
    ),
)
STREAK = Kind(
    "streak",
    heads=("{days:Words} days", "Never misses", "Regular habits"),
    headlines=("{who} makes it {days:words} days running", "{days:Words} days, and {who} at every one"),
    texts=(
        "{who} has not missed a day since {since:date}. That is {days:words} running.",
        "{who} has now played {days:words} days in a row.",
        "{day:day} made it {days:words} days running for {who}.",
    ),
    asides=("The town clock is now set by it.", "The chair has taken the shape.", "Mail may be sent here."),
    win=False,
)
FIRST_ISSUE = Kind(
    "first-issue",
    heads=("To our readers",),
    headlines=("The Gazette opens for business",),
    texts=(
        "The house has put out the cards, and this paper will report each morning what was done with them.",
    ),
    asides=("Beat the house at a Daily, or do anything else remarkable, and you will read of it here.",),
    win=False,
)

# The Week: who, points; other and gap; best (of the player's earlier weeks).

CHAMPION = Kind(
    "champion",
    heads=("Champion", "The Week is won"),
    headlines=("{who} wins the Week", "{who} is champion", "The Week belongs to {who}"),
    texts=(
        "{who} won the Week with {points:point}. {other} was second, with {theirs}.",
        "The Week ended with {who} on {points:point} and {other} on {theirs}.",
        "{who} is champion of the Week, on {points:point} to {other}'s {theirs}.",
    ),
    asides=(
        "The parade has been cancelled for want of a street.",
        "As of this morning everybody has no points, including the champion.",
        "The cup is to be returned on Sunday, washed.",
    ),
)
CHAMPION_BY_ACCURACY = CHAMPION._replace(
    headlines=("{who} wins the Week by a whisker", "Week goes to {who}, on accuracy"),
    texts=(
        "{who} and {other} both ended the Week on {points:point}. {who} is champion, on accuracy.",
        "{who} won the Week on accuracy, {other} having also made {points:point}.",
    ),
)
CHAMPIONS = CHAMPION._replace(
    headlines=("{who} and {other} have a share of the Week",),
    texts=(
        "{who} and {other} ended the Week level at the top, on {points:point}.",
        "The Week was tied at {points:point}. {who} is a champion, and so is {other}.",
    ),
)
BEST_WEEK = CHAMPION._replace(
    heads=("A best Week", "Better than ever"),
    headlines=("{who}'s best Week yet", "{who} wins the Week, and improves on it"),
    texts=(
        "{who} won the Week with {points:point}. The old personal best was {best}.",
        "{who} closed the Week on {points:point}, having never before passed {best}.",
    ),
)
LONE_CHAMPION = CHAMPION._replace(
    texts=(
        "{who} won the Week, unopposed, with {points:point}.",
        "{who} is champion of the Week, with {points:point}. There were no objections.",
    )
)
NEW_LEADER = Kind(
    "week",
    heads=("New leader", "The Week turns", "Change at the top"),
    headlines=("{who} takes the lead in the Week", "{who} goes past {other}"),
    texts=(
        "{who} has taken the lead in the Week from {other}, and has {points:point}.",
        "{other} led the Week until {day:day}. Now {who} does, with {points:point}.",
        "The Week has a new leader in {who}, on {points:point}. It had been {other}.",
        "{who} went by {other} on {day:day}, and has the Week's lead with {points:point}.",
        "The Week's front seat, lately {other}'s, is now {who}'s, on {points:point}.",
    ),
    asides=(
        "Nothing is settled until Sunday night.",
        "The engraver has been told to wait.",
        "The name is up in chalk.",
    ),
)
LEADER = Kind(
    "week",
    heads=("The Week", "Out in front", "State of the Week"),
    headlines=("{who} leads the Week",),
    texts=(
        "{who} leads the Week with {points:point}. {other} has {theirs}.",
        "After {day:day}, {who} has {points:point} and the lead. {other} follows on {theirs}.",
        "{other}, on {theirs:point}, is nearest to {who}, who leads the Week on {points}.",
    ),
    asides=NEW_LEADER.asides,
    win=False,
)
CHASING_BEST = Kind(
    "week",
    heads=("The Week", "Progress report"),
    headlines=("{who} has {points:point} this Week",),
    texts=(
        "{who} has {points:point} this Week. The personal best is {best}.",
        "{who} stands at {points:point} for the Week, with a best of {best} to beat by Sunday.",
        "{day:day} brought {who} to {points:point} for the Week. The mark is {best}.",
    ),
    win=False,
)
PAST_BEST = CHASING_BEST._replace(
    heads=("A best Week", "New ground"),
    headlines=(
        "{who} is having the best Week yet",
        "{who} leaves the old mark behind",
        "New ground for {who}",
    ),
    asides=(
        "The chart has been given a second sheet.",
        "Each point from here is a record.",
        "Sunday will tell.",
    ),
    texts=(
        "{day:day} took {who} to {points:point} for the Week. No earlier one got past {best}.",
        "{who} has {points:point} this Week, and is past the old best of {best}.",
        "{who}'s best Week was {best:point}. This one has {points}, and is not over.",
    ),
)
CHAMPION_STANDS = Kind(
    "holder",
    heads=("The champion", "Reigning"),
    headlines=("{who} is champion until Sunday",),
    texts=(
        "{who} won last Week with {points:point}, and is champion until Sunday night.",
        "{who}, who had {points:point} last Week, has the use of the cup until Sunday.",
    ),
    win=False,
)
