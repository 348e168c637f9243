"""The people behind the bots, and their table talk. The ladder says who plays as which bot."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.dallas import ladder
from engine.dallas.view import View


class Character(NamedTuple):
    name: str
    hello: str
    stealing: str
    robbed: str
    gloating: str  # on winning the game
    beaten: str
    gaining: Sequence[str]  # on winning a round from behind

    def says(self, words: str) -> str:
        return f'{self.name}: "{words}"'

    def last_remark(self, view: View, seat: int) -> str:
        """On the round's latest theft between this seat and the viewer, or else a greeting."""
        for played in reversed(view.history):
            if played.stolen and {played.seat, played.stolen.owner} == {seat, view.seat}:
                return self.stealing if played.seat == seat else self.robbed
        return self.hello


def cast(bots: Sequence[str]) -> list[Character]:
    """For the bots of one game, in seat order."""
    return [CHARACTERS[name] for name in ladder.names(bots)]


_EVERYONE = (
    Character(
        "Wendell",
        "I'm only here for the dude ranch.",
        "Is this anybody's? It is? Oh dear.",
        "The brochure didn't mention that.",
        "Wait till they hear in Hartford!",
        "Which way is the gift shop?",
        ("I believe I'm getting the hang of it.", "Is this what they call a roundup?"),
    ),
    Character(
        "Birdie",
        "These boots are brand new. Ow.",
        "I thought it was a free sample.",
        "Will I get that back at the end?",
        "Is it over? Did I do well?",
        "At least I saw a real cow.",
        ("Oh, I like this part.", "Must be the new boots."),
    ),
    Character(
        "Otis",
        "I thought this was bingo night.",
        "I'll just borrow this a minute.",
        "Now where did that pile get to?",
        "Bingo! Or whatever you say.",
        "Same time next week, then.",
        ("I had a feeling about that card.", "Do I get to pick a prize now?"),
    ),
    Character(
        "Skeeter",
        "I read most of the rules on the bus.",
        "Wait, I can just take that?",
        "Hey! I was saving that.",
        "Is the big number the good one?",
        "Well, it was only Daddy's money.",
        ("That wasn't even in the part I read.", "Wait till Daddy sees this."),
    ),
    Character(
        "Lula Mae",
        "I brought pie, in case it gets ugly.",
        "I'll take real good care of it.",
        "And after I brought pie.",
        "Oh my. Did I do that?",
        "I had a lovely time anyhow.",
        ("Well, that came out nice.", "Have some pie. You look pale."),
    ),
    Character(
        "Dewey",
        "Which one's the oil again?",
        "Sorry! Sorry. Keeping it, though.",
        "Is that allowed? That's allowed?",
        "Somebody take a picture.",
        "Back to the feed store for me.",
        ("So that one was the oil.", "Don't anybody move. It's working."),
    ),
    Character(
        "Dixie",
        "Is all that for sale? Wrap it up.",
        "Even better than half price.",
        "I still had the receipt for that!",
        "And they said I couldn't afford it.",
        "But look at all the things I bought.",
        ("I knew it would all come in handy.", "See? It was an investment."),
    ),
    Character(
        "Chip",
        "Money's no good just sitting there.",
        "Put it on my tab.",
        "I hadn't finished paying for that.",
        "You have to spend it to make it.",
        "Can anyone lend me bus fare?",
        ("Look at that. Some of it came back.", "Next round's on me."),
    ),
    Character(
        "Tammy Jo",
        "I'm only browsing. Mostly.",
        "It matches my other one.",
        "That was a limited edition!",
        "This calls for new shoes.",
        "This also calls for new shoes.",
        ("It all goes together, see?", "I told you it was a bargain."),
    ),
    Character(
        "Mabel",
        "Forty years a bookkeeper. Begin.",
        "I'm moving that to my column.",
        "That will go down as a loss.",
        "It all adds up, dear.",
        "I've checked it twice. You won.",
        ("Carry the one, and here I come.", "That's more like my figures."),
    ),
    Character(
        "Orville",
        "I go by the book. I brought it.",
        "Page nine says I may.",
        "Page nine. I know, I know.",
        "Just like the worked example.",
        "There must be a newer edition.",
        ("Chapter four: the recovery.", "The book said this would happen."),
    ),
    Character(
        "Prudence",
        "Sit up straight, and we'll start.",
        "I'm confiscating that.",
        "See me after the round.",
        "And that is how it's done.",
        "Full marks. Don't let it show.",
        ("I hope you were taking notes.", "Eyes front. I haven't finished."),
    ),
    Character(
        "Slim",
        "Nice herd. Be a shame if it strayed.",
        "It followed me home.",
        "Hey, I stole that fair and square.",
        "Never paid for a thing in my life.",
        "Count your spoons before I go.",
        ("Herd's looking bigger, ain't it?", "Funny how things turn up."),
    ),
    Character(
        "Jolene",
        "Lay down anything you like, sugar.",
        "You weren't watching it.",
        "Well, look who's learning.",
        "It all looked better on me.",
        "Here's your watch back, too.",
        ("Did you think I'd gone home?", "Check your pockets, sugar."),
    ),
    Character(
        "Coyote",
        "I only come out for loose stock.",
        "One more for the high country.",
        "Thieves everywhere these days.",
        "Should have built a fence.",
        "I'll be back when the moon's down.",
        ("Hear that? I'm getting closer.", "I've picked up your trail."),
    ),
    Character(
        "Dash",
        "Hello, deal, let's go, come on.",
        "Mine, thanks, can't stop.",
        "Keep it, I'm leaving anyway.",
        "Done already. What kept you?",
        "Lost, but I lost first.",
        ("Catching up, keep dealing, go.", "Right behind you. Move."),
    ),
    Character(
        "Pepper",
        "I've got ten minutes. That's plenty.",
        "Grabbed it on my way out.",
        "Fine! Less to carry.",
        "And with time to spare.",
        "Was I meant to check the score?",
        ("Now I'm warmed up. Hurry.", "Two more like that and I'm gone."),
    ),
    Character(
        "Jackrabbit",
        "Blink and you'll miss me.",
        "Now you see it.",
        "Didn't even slow me down.",
        "Eat my dust.",
        "Beaten by a tortoise. Again.",
        ("I gave you a head start.", "Don't look back."),
    ),
    Character(
        "Faro Joe",
        "I feel a streak coming on.",
        "I knew that card would come in.",
        "The house always gets its cut.",
        "Never a doubt. Well, one or two.",
        "Double or nothing?",
        ("There's that streak. Told you.", "The wheel turns, friend."),
    ),
    Character(
        "Ruby Keno",
        "Blow on these cards for me, would you?",
        "Jackpot, and you were sitting on it.",
        "That was my lucky pile.",
        "Somebody up there owes me money.",
        "I was one card away. I always am.",
        ("My numbers are coming up.", "Nobody touch my chair."),
    ),
    Character(
        "Snake Eyes",
        "One more spin never hurt anybody.",
        "Your bet, my pot.",
        "Cold deck tonight.",
        "Let it ride.",
        "There goes the shirt.",
        ("Deck's warming up.", "And I was down to my socks."),
    ),
    Character(
        "Old Eben",
        "I'll keep my cards, thank you.",
        "Into the mattress it goes.",
        "I knew I shouldn't have laid it down.",
        "And not one cent of it gets spent.",
        "I was saving up for a bigger win.",
        ("A penny here, a million there.", "The mattress is filling out."),
    ),
    Character(
        "Aunt Vi",
        "I never throw anything away.",
        "That'll come in handy someday.",
        "I've had that since the drought!",
        "Good things come to those who keep.",
        "All these lovely cards, and no time.",
        ("I knew I'd kept those for a reason.", "And there's more in the attic."),
    ),
    Character(
        "Silas",
        "Who left that lamp burning?",
        "I'll put it somewhere safe.",
        "Robbed! Ruined! Nearly!",
        "Let me just count it again.",
        "One more turn was all I needed.",
        ("It mounts up. Oh, it mounts up.", "Not enough. But it's a start."),
    ),
    Character(
        "Clay",
        "Nine dry holes in a row. I'm due.",
        "You left the gate open, friend.",
        "I drilled that with my own two hands.",
        "Smell that? That's a gusher.",
        "Make it ten dry holes.",
        ("Told you I was due.", "Feel that? The ground's rumbling."),
    ),
    Character(
        "Roz",
        "Deal fast. My truck's running.",
        "Finders keepers. I went looking.",
        "I know where you park.",
        "That's gas money for a year.",
        "Next time I'll shut the engine off.",
        ("Found second gear.", "That's me in your mirror."),
    ),
    Character(
        "Big Hoyt",
        "I've lost better ranches than this.",
        "That'll look fine next to my others.",
        "Now that was plain unneighborly.",
        "Steaks are on me. Small ones.",
        "Easy come. Mostly easy go.",
        ("There's the north forty back.", "Now we're getting neighborly."),
    ),
    Character(
        "Augusta",
        "Do sit. I own the chair.",
        "Let us call it a merger.",
        "How bold. My lawyers will be thrilled.",
        "I never hurry, and I never lose count.",
        "Remarkable. Are you for sale?",
        ("A satisfactory quarter.", "I do hope you haven't spent yours."),
    ),
    Character(
        "Colonel",
        "I have counted the cards. Proceed.",
        "Your flank was exposed.",
        "A setback. I have planned for three.",
        "According to plan, as usual.",
        "I shall call it a withdrawal.",
        ("The reserves have arrived.", "We advance at dawn."),
    ),
    Character(
        "Mr. Vane",
        "You won't have heard of me. Good.",
        "It was always mine. You were holding it.",
        "Enjoy it while the ink is wet.",
        "This meeting never happened.",
        "I will remember your name.",
        ("Certain arrangements have matured.", "Do keep my lead warm for me."),
    ),
)
CHARACTERS = {character.name: character for character in _EVERYONE}
