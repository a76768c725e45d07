"""The words in which people say how a recall went."""

from enum import Enum, auto


class Sense(Enum):
    FAILED = auto()
    EFFORT = auto()
    RECALLED = auto()
    FINE = auto()
    EASE = auto()
    BAD = auto()  # Again or Hard, who knows; but "not bad" is clear
    SURE = auto()
    DOUBT = auto()  # does not say whether the answer was right
    AGAIN = auto()  # the button, or the adverb of "nailed it again"
    YES = auto()
    NO = auto()
    OKAY = auto()  # alone, it only acknowledges
    NOT = auto()
    ALMOST = auto()
    PARTLY = auto()
    SOMEWHAT = auto()
    AT_FIRST = auto()
    BUT = auto()
    PAUSE = auto()


# Dropped before phrases are matched, so "took me a really long time" is "took long time" below.
FILLERS = """
    i im ive id me my it its that thats this these the a an one ones is was were am been has have had did do does
    could can felt feel feels seemed found went all at just really very so too super pretty quite fairly rather
    totally completely entirely absolutely definitely honestly actually literally basically simply truly way
    extremely incredibly ridiculously insanely utterly real dead damn damned darn bloody freaking fucking even still
    already always keep kept here today tbh ngl imo lol lmao haha hah ha hehe heh oh ah ahh aw ugh argh hm hmm um
    umm uh er erm eh oof ouch oops whoops phew whew wow yay woo woohoo hooray boom omg dang crap shit fuck sigh
    yikes man dude bro mate sorry sadly unfortunately alas please pls plz thanks thx answer card question lot much
    enough such like mark rate rating say reckon suppose admit afraid obviously clearly def as v ish af stupidly stupid
    crazy mega whatsoever smh fr rip welp em them
"""

_RECALL = "get|getting|got|gotten|know|knew|known|remember|remembered|recall|recalled|answered"
_COST = "effort|trouble|struggle|struggling|difficulty|hesitation|hesitating|thinking|thought|trying"
_HELP = "hint|hints|help|nudge"
_SPAN = "while|time|ages|forever|long|longer|bit|moment|minute|minutes|sec|second|seconds|tries|attempts|work|digging"
_SOME = "some|few|couple|several|good|fair|long|little|bit|of|many|more|two|three"

# Alternatives are whole words, since the words themselves are the spelling list. The longest match wins.
PHRASES = {
    Sense.FAILED: f"""
        forgot|forgotten|forget|forgetting|blank|blanked|blanking|blanked out|missed|miss|failed|fail|flunked|bombed
        wrong|incorrect|incorrectly|clueless|stumped|lost|gone|nothing|nada|zilch|idk|dunno|terrible|awful|botched|blew
        ({_RECALL}|guessed) (wrong|incorrectly|nothing|backwards)|wrong guess|failed to ({_RECALL})
        (no|zero|not) (idea|clue|recollection|memory|chance|luck|dice)( of)?|not (got )?(any )?(idea|clue)
        (not|no) (got )?(faintest|foggiest|slightest)( idea| clue)?|got no (idea|clue)
        (drew|drawing|draw|mind|brain|total|complete|came up) (blank|blanked|empty)
        (total|complete|epic) (fail|miss)|spaced( out)?|(brains|minds) (blank|empty)|not think of
        not right|nothing (came|comes)( to( mind)?)?
        (messed|screwed|mixed|gave) up( with another)?|slipped mind|escaped|escapes|beats|brain fart|not close
        never (seen|saw|heard|learned|learnt)( of)?( before)?|(show|repeat|try|ask|need|need to see) again|repeat
        (needed )?to (look up|peek|cheat)|looked up|peeked|cheated|no bells|not ring (any )?(bell|bells)
    """,
    Sense.EFFORT: f"""
        hard|difficult|tough|toughie|tricky|rough|challenging|brutal|painful|struggled|struggle|struggling|stumbled
        hesitated|hesitate|hesitant|slow|slowly|shaky|rusty|fuzzy|hazy|wobbly|iffy|soso|barely|eventually|finally
        in end|close call|harder than (expected|thought)|(on )?(second|third) (try|attempt|go)
        (only )?got (only )?(half|part|some)( of)?|scraped( by| through)?|lucky guess|hard time
        (hard|difficult|tough|tricky|struggled|struggle|slow) to ({_RECALL})
        (took|take|takes|needed|need|after|with)( ({_SOME}))* ({_SPAN}|{_COST}|{_HELP})( to ({_RECALL}|come))?
        (some|bit of|little) ({_COST})|trouble
        (needed )?to (ponder|dig)( hard| about| for| bit| while| moment)*|(racked|to rack) brain
    """,
    Sense.RECALLED: f"""
        ({_RECALL})( right| correct| correctly)?|correct|correctly|managed( to ({_RECALL}))?|solved|passed
        (came|come)( back)? to|(came|come) back|figured out|worked out
    """,
    Sense.FINE: "good|gud|fine|decent|solid|well",
    Sense.EASE: f"""
        easy|ez|ezpz|easily|(easy|ez) (peasy|pz)( lemon squeezy)?|simple|trivial|obvious|effortless|effortlessly
        nailed|aced|crushed|smashed|killed|perfect|perfectly|flawless|spot on|breeze|cinch|doddle|cakewalk
        instant|instantly|immediately|straightaway
        in (no time|flash|instant|sleep|heartbeat)
        (piece of )?cake|easy (pie|cake)|childs play|no brainer|walk in park|by heart|(knew|know|got) (down )?cold
        (no|zero|without)( any)? ({_COST}|problem|problems|prob|probs|sweat)|(took|needed) no (time|effort)
        (easy|simple) to ({_RECALL})|not be easier|with ease|gimme|easy money|easiest( yet| ever)?
        quickly|in (second|seconds)|not (hesitate|(need )?to ponder|blink)|no worries
        back of hand|second nature|breezed( through)?
    """,
    Sense.BAD: "bad|badly|shabby|problem",
    Sense.SURE: "sure|certain|confident",
    Sense.DOUBT: "unsure|uncertain|guessed|guess|lucky|got lucky",
    Sense.AGAIN: "again",
    Sense.YES: "yes|yep|yup|yeah|yea|yeh|ya",
    Sense.NO: "no|nope|nah|naw",
    Sense.OKAY: "ok|okay|alright|right|nice|cool|great",
    Sense.NOT: "not( exactly)?|never",
    Sense.ALMOST: "almost|nearly",
    Sense.PARTLY: "partly|partially|partial|vaguely|(only )?(half|part|parts)( of)?",
    Sense.SOMEWHAT: "kinda|sorta|(kind|sort) of|somewhat|slightly|(little )?bit( of)?|little|tad",
    Sense.AT_FIRST: "initially",
    Sense.BUT: "but|though|tho|although|however|yet",
    Sense.PAUSE: ",|and|then",
}

# Rewritten before fillers are dropped, because their parts mean something else alone.
REWRITES = {
    r"(did|do|does|could|ca|was|were|is|ai|have|had|has|would)nt|cannot|unable to": "not",
    r"so (, )?so(?= ,|$)": "soso",
    r"(^|(?<=, ))well(?! (done|known))|i guess|to be (honest|fair)|for sure|of course|thank you|(this|that) time": "",
    r"oh (no|well|dear|god)|my bad|lets (say|go with)|(with|on) (it|this|that)( one)?": "",
    r"just about|only just|by a (hair|whisker)|at last": "barely",
    r"at first": "initially",
    r"(was|went|did|felt|its) (ok|okay|alright|all right)": "fine",
    r"not even close|nowhere near|way off": "wrong",
    r"to (really )?think": "to ponder",
    r"give up": "gave up",
    r"(right|straight) (away|off)( the bat)?": "immediately",
    r"i think": "",
    r"got me": "stumped",
    r"got there": "got it",
    r"close one": "close call",
    r"(?<=not )no(?= it)": "know",
    r"(?<=not )have (it|that)$|(?<=i )had (it|that)$": "got",
    r"right answer|had it right": "correct",
    r"gotit": "got it",
    r"4got": "forgot",
}

# Made of rating words, yet about something else.
IDIOMS = r"""
    (^|, )((just|oh|ah|ok|nah|no) )*forget (it|that|this)
    ^good one$|good (question|card)$|^(get|remember|recall|know|miss) (it|this|that|me)$
    (feel|feels|feeling|im|am) (\w+ )?(good|fine|well|lost|terrible|awful|rough)|good call|^yeah right$|hard (no|yes)
    (my|the|this|that) (bad|problem)|get lost|killed me
    (yes|no) (please|pls|thanks|thank|way)|again and again|(say|do) (it|that|this) again
    ^(very|oh) well$|easy does it|know (, )?right
    ^(dont|never|do not) forget
    (?<!my )(answer|card|question) (is|was) (\w+ )?(wrong|incorrect|correct|blank|gone|terrible|awful)
    ^(get|got|gotten|know|known|remember|recall|answered|cake|miss|killed|beats|blew|escapes|trouble)$
"""

# A question without its mark: "was that right", but not "did it easily".
QUESTION = (
    r"(is|was) (it|this|that)\b|(isnt|wasnt) (it|this)\b|(am|was|did|do|have|can|could|would|will|didnt|dont) i\b"
)

AROUND_A_NUMBER = (
    r"((,|i|id|ill|it|its|that|thats|this|was|is|a|say|give|rate|rating|think|guess|lets|go|with|solid|definitely"
    r"|ok|okay|yeah|hmm|um|uh|oh|ugh|lol|haha|please|pls|thanks) )*"
)

# Not understood, and they put in doubt whatever follows.
UNSETTLING = "or no maybe if thought wish should shouldve hope hardly mostly less from"

# Only these are recognised through a slip of the thumb. Each one added brings real words within reach of it.
OFTEN_MISTYPED = """
    again hard good easy easily forgot forgotten nailed struggled struggle struggling remember remembered recalled
    difficult tricky tough wrong correct incorrect blanked perfect instantly immediately eventually hesitated barely
    trivial knew know idea didnt couldnt totally completely really pretty while
"""

# Real words that are one slip away from those.
LOOKALIKES = """
    alain banked barley blacked blanket blinked butt corrects east forgo goods goof ideas ides knee petty
    rally realty scrapped supper touch trick tricks
    trivia trough whale whine white whole wile wong wring wrung
"""

EMOJI = {
    **dict.fromkeys("👍✅✔☑👌", Sense.YES),
    **dict.fromkeys("👎❌✖🤷", Sense.NO),
}
