"""The cards before play: the terms, and each player's choice of character."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from tussle.engine import Sheet
from tussle.engine.packages import wording_for
from tussle.engine.phrases import counted, listed
from tussle.engine.scene import MAX_COMBATANTS
from tussle.engine.sheet_wording import NAME_BLANK, PORTRAIT
from tussle.features.challenges.cards.presses import (
    Accept,
    AcceptAs,
    AskBuild,
    AskCharacter,
    AskName,
    BeginEarly,
    ChangeTerms,
    ChooseBuild,
    Decline,
    InviteMore,
    InviteParty,
    InvitePicked,
    PickCharacter,
    PickCharacterMenu,
    PlayInThread,
    SeeInvitation,
    ShowTerms,
)
from tussle.features.challenges.service.casting import Candidate
from tussle.features.challenges.service.lobby import Seating
from tussle.features.characters.service.personas import Persona
from tussle.features.matches.cards.labels import unlike_ours
from tussle.features.matches.cards.pings import followed_by_pings, with_pings
from tussle.features.matches.cards.play import change_card
from tussle.kit.caller import Caller
from tussle.kit.cards import (
    MENU_LENGTH,
    Blank,
    Button,
    Card,
    Choice,
    Form,
    Line,
    MemberMenu,
    Mention,
    Panel,
    Span,
    Strong,
    Tone,
    mentions,
    menus,
    notice,
    paragraphs,
)
from tussle.match.edit import Edit
from tussle.match.model import UNREADABLE, Match, Player, Status, roles_by_seat
from tussle.presets.house_rules import besides_title

CONSENT = (
    "All players and characters are adults.",
    "Sending or accepting these terms confirms it.",
    "Anyone can stop at any time.",
)
PARTY_TERMS = (
    "You join this channel's party, until you /leave. "
    "It sees your character's pools, conditions, XP, money and supplies."
)
REMINDERS_TIP = "First match? In /settings, you can ask for a DM when your turn has waited a day."
NO_TRACE = "Until your own first roll, you can withdraw with no trace."
RATED = "Rated: the result counts for /ladder."
WITHDRAWN = "The invitation was declined or withdrawn."

_ROW = 5
"""The buttons fill one row, which leaves four for menus."""
_MOST_BARS = 8


def seating_cards(seating: Seating, caller: Caller) -> list[Card]:
    """What became of an invitation. If play has begun, its first card is to follow these."""
    cards = _seating_cards(seating, caller)
    return cards if seating.edit.has_steps else followed_by_pings(cards, seating.edit, caller.id)


def _seating_cards(seating: Seating, caller: Caller) -> list[Card]:
    edit, match = seating.edit, seating.edit.match
    is_last_to_accept = "accept" in edit.kinds and not (match.free_seats or _to_accept(match))
    if seating.chosen or (is_last_to_accept and caller.on_private_card):
        if seating.to_choose_from is not None:
            return [replace(chooser_card(match, seating.to_choose_from), replaces=True)]
        said = f"You play {seating.chosen.label}." if seating.chosen else "You have accepted."
        done = Card([said], private=True, replaces=True)
        return (
            [done]
            if edit.has_steps
            else [done, with_pings(_readiness_card(match, caller.name), edit, caller.id)]
        )
    card = invitation_card(match, *seating.notes)
    is_sent = "invite" in edit.kinds
    cards = [with_pings(card, edit, caller.id) if is_sent else replace(card, replaces=True)]
    if match.channel != caller.channel:
        there = replace(cards[0], channel=match.channel)
        return [Card([("It is in ", Mention(match.channel, "#"), ".")], private=True, replaces=True), there]
    if seating.to_choose_from is not None:
        cards.append(chooser_card(match, seating.to_choose_from))
    return cards


def first_card(edit: Edit, caller: Caller) -> Card:
    """The first card of play. Among strangers it pings everyone, and says who plays."""
    match = edit.match
    if not match.is_among_strangers:
        return change_card(edit, caller)
    everyone = (
        *_listed(match.players[:-1]),
        " and ",
        *_who(match.players[-1]),
        " play ",
        Strong(match.terms.title),
    )
    card = change_card(edit, caller, everyone, NO_TRACE)
    return replace(card, pings=frozenset(match.members) - {caller.id})


def seats_free(match: Match) -> str:
    return f"{counted(len(match.free_seats), 'seat')} free"


def with_reminders_tip(card: Card) -> Card:
    if card.panel:
        return replace(card, panel=replace(card.panel, lines=paragraphs(card.panel.lines, [REMINDERS_TIP])))
    return replace(card, lines=paragraphs(card.lines, [REMINDERS_TIP]))


def thread_offer(match: Match, instead: str | None) -> Card:
    """`instead` is the advice for a place where the bot cannot open a thread."""
    taken = "This channel already has a match."
    if instead:
        return notice(f"{taken} Start yours somewhere else.", instead)
    return Card([taken], [Button("Play in a new thread", PlayInThread.on(match), Tone.MAIN)], private=True)


def declined_cards(edit: Edit, caller: Caller) -> list[Card]:
    if edit.match.invited and caller.adult:
        return followed_by_pings([replace(invitation_card(edit.match), replaces=True)], edit, caller.id)
    return [Card([WITHDRAWN], replaces=not edit.match.invited)]


def build_form(match: Match) -> Form:
    return Form("Your build", ChooseBuild.on(match), [Blank("Build", hint=match.terms.rules.shorthand or "")])


def invitation_card(match: Match, *remarks: Line) -> Card:
    """For a match that has not begun, or for those who are invited into a running scene."""
    if match.status == Status.WITHDRAWN:
        return Card([WITHDRAWN])
    if not match.readable:
        return Card([UNREADABLE], [Button("Decline", Decline(match.id))])
    call, buttons = _next_steps(match)
    body = paragraphs(terms_lines(match, *remarks), [PARTY_TERMS] * match.format.keeps_damage, CONSENT, call)
    portrait = None if match.challenger is None else match.players[match.challenger].portrait
    panel = Panel(body, portrait=portrait)
    room = _room(match) if match.gm and match.status == Status.INVITED else 0
    more = [MemberMenu("Invite more (GM)…", InviteMore.on(match), room)] if room else []
    return Card([headline(match)], buttons, more, called=frozenset(_to_accept(match)), panel=panel)


def players_question(match: Match, *, has_party: bool) -> Card:
    """Asks a GM who named no player."""
    if not (room := _room(match)):
        return notice(f"Those NPCs leave no seat of {match.terms.title} for a player.")
    lines: list[Line] = [("Who plays ", Strong(match.terms.title), "? They each have to accept.")]
    if match.format.keeps_damage:
        lines.append("They become this channel's party, which /gm start invites from then on.")
    buttons = [Button("The party", InviteParty(match.id), Tone.MAIN)] * has_party
    return Card(lines, buttons, [MemberMenu("Players…", InvitePicked(match.id), room)], private=True)


def crowded_question(match: Match, party: int) -> Card:
    """Asks a GM whose party does not fit into the scene."""
    question = players_question(match, has_party=False)
    lines = [
        f"The party has {party} players, and this scene has room for {MAX_COMBATANTS - len(match.players)}.",
        "Pick those who play now. /party can drop the ones who no longer do.",
    ]
    return replace(question, lines=lines) if question.menus else question


def uninvited_card(names: Sequence[str]) -> Card:
    """It gives no reason for each, since one may be a block."""
    return notice(f"Of the party, I could not invite {listed(names)}. /party can drop them.")


def _room(match: Match) -> int:
    """How many more players can be picked at once."""
    terms = match.terms
    most = MAX_COMBATANTS if match.format.has_open_cast else terms.rules.seats(terms.options)[-1]
    return max(0, min(most - len(match.players), MENU_LENGTH))


def terms_lines(match: Match, *remarks: Line) -> list[Line]:
    terms = match.terms
    cast = _party(match) if match.format.has_open_cast else _roles(match)
    if match.free_seats and 1 in terms.rules.seats(terms.options):
        cast.append("To play alone, set players to 1 under Change terms.")
    endings = [f"Endings: {', '.join(match.endings_ahead)}"] if match.endings_ahead else []
    house_rules = besides_title(terms.title, terms.house_rules)
    note = [f"Note: {match.note}"] if match.note else []
    return paragraphs(note, cast, [*house_rules, *endings, *[RATED] * match.rated, *remarks])


def naming_form(match: Match, usual: Persona | None) -> Form:
    name = replace(
        NAME_BLANK, value=usual.name if usual else "", hint="Empty for your own name", required=False
    )
    portrait = replace(PORTRAIT, label="Portrait, if it is new")
    return Form("Accept as a character", AcceptAs.on(match), [name, portrait])


def chooser_card(match: Match, candidates: Sequence[Candidate]) -> Card:
    """It is private, so that builds stay unseen until both are in."""
    rules = match.terms.rules
    barred = [_bar(each) for each in candidates if each.bar][:_MOST_BARS]
    candidates = [each for each in candidates if not each.bar]
    room = _ROW - bool(rules.shorthand)
    buttons = [
        Button(unlike_ours(each.label, "Pick"), PickCharacter.on(match, each.key))
        for each in candidates[:room]
    ]
    others = [Choice(each.label, each.key) for each in candidates[room:]]
    if rules.shorthand:
        advice = wording_for(rules).build_advice(match.terms.options) or [rules.shorthand]
        lines = [Strong("Choose your build"), *advice, "It stays unseen until both are in."]
        buttons.append(Button("Type a build", AskBuild.on(match), Tone.MAIN))
    elif rules.sheet_type is Sheet:
        lines = [Strong("Choose your character"), "It is remembered. /character play changes it."]
    else:
        lines = [
            Strong("Choose your character"),
            "A sample plays under your name. /character new makes your own.",
        ]
    pickers = menus(partial(PickCharacterMenu.on, match), others)[:4]
    return Card(paragraphs(lines, barred), buttons, pickers, private=True)


def _bar(candidate: Candidate) -> Line:
    if candidate.busy_in is None:
        return Strong(candidate.label), f" cannot play here. {candidate.bar}"
    where = " is in another scene, in ", Mention(candidate.busy_in, "#")
    advice = ". Wait until it ends, or use /leave in that channel. Then press Choose character here."
    return Strong(candidate.label), *where, advice


def _readiness_card(match: Match, name: str) -> Card:
    """A private choice cannot redraw the invitation, so this says who is still awaited."""
    awaited = [player.member for player in match.invited if player.member and not player.ready]
    ready = f"{name} is ready, with {seats_free(match)}." if match.free_seats else f"{name} is ready."
    buttons = _next_steps(match)[1]
    if match.card and match.gm is None and (match.free_seats or _to_accept(match)):
        # The terms may have changed, and this card does not show them.
        buttons = [each for each in buttons if not isinstance(each.press, Accept | AskName)]
        buttons.insert(0, Button("See the terms", SeeInvitation.on(match), Tone.MAIN))
    return Card([ready, *([("Waiting for ", *mentions(awaited), ".")] if awaited else [])], buttons)


def headline(match: Match) -> Line:
    title = Strong(match.terms.title)
    if match.gm:
        gms = mentions([gm.id for gm in match.gms])
        return (
            *gms,
            " as GMs invite " if match.other_gms else " as GM invites ",
            *_listed(_invitees(match)),
            " to ",
            title,
        )
    others = list(match.players)
    sender = others.pop(match.challenger or 0)
    verb, together = (" invites ", " together") if match.is_against_the_game else (" challenges ", "")
    game = (" to play " if together else " to ", title, together)
    if not others:
        return (*_who(sender), " plays ", title, " alone")
    if match.free_seats:
        kept = [player for player in others if player.member and not player.accepted]
        whom = (*_listed(kept), " and anyone") if kept else ("anyone",)
        return (*_who(sender), verb, *whom, *game, f": {seats_free(match)}")
    if together:
        return (*_who(sender), verb, *_listed(others), *game)
    allies = [player for player in others if player.side == sender.side]
    beside = (", with ", *_listed(allies), ",") if allies else ()
    opponents = [player for player in others if player.side != sender.side]
    return (*_who(sender), *beside, verb, *_listed(opponents), *game)


def _invitees(match: Match) -> list[Player]:
    """The members who are invited or, once nobody is left to answer, those who came."""
    seats = [player for seat, player in enumerate(match.invited or match.players) if seat != match.challenger]
    return [player for player in seats if player.member and not (player.npc or player.left)]


def _to_accept(match: Match) -> list[int]:
    return list(dict.fromkeys(p.member for p in match.invited if p.member and not p.accepted))


def _next_steps(match: Match) -> tuple[list[Line], list[Button]]:
    lines, buttons = list[Line](), list[Button]()
    what = "build" if match.terms.rules.shorthand else "character"
    to_accept = _to_accept(match)
    # Until someone answers, the headline says as much.
    if to_accept and to_accept != [player.member for player in _invitees(match)]:
        lines.append(("Waiting for ", *mentions(to_accept), " to accept."))
    if to_accept or match.free_seats:
        buttons += [Button("Accept", Accept.on(match), Tone.MAIN), Button("Accept as…", AskName.on(match))]
        buttons += _side_buttons(match)
    if to_choose := [p.member for p in match.invited if p.member and p.accepted and not p.sheet]:
        lines.append(("Waiting for ", *mentions(to_choose), f" to choose a {what}."))
        buttons.append(Button(f"Choose {what}", AskCharacter.on(match), Tone.MAIN))
    someone_accepted = any(player.accepted and not player.npc for player in match.players)
    if match.gm and match.format.has_open_cast and match.status == Status.INVITED and someone_accepted:
        buttons.append(Button("Begin without the rest" if buttons else "Begin", BeginEarly.on(match)))
        lines = lines or [("Waiting for ", Mention(match.gm.id), " to begin.")]
    if buttons:
        out = "Withdraw" if match.is_among_strangers and not to_accept else "Decline"
        buttons += [Button(out, Decline(match.id)), Button("Rules", ShowTerms(match.id))]
        buttons += [Button("Change terms", ChangeTerms.on(match))] * (match.gm is None)
    return lines, buttons


def _side_buttons(match: Match) -> list[Button]:
    """An Accept button for each side, if the free seats are on several."""
    titles = _seat_titles(match)
    sides = {match.players[seat].side: titles[seat] for seat in reversed(match.free_seats) if titles}
    buttons = [Button(f"Accept: {title}", Accept.on(match, side)) for side, title in sorted(sides.items())]
    return buttons if len(buttons) > 1 else []


def _seat_titles(match: Match) -> list[str]:
    """Each seat's role or team. Empty where they are all alike."""
    if roles := roles_by_seat(match.terms.rules.roles(match.terms.options), len(match.players)):
        return [role.capitalize() for role in roles]
    if match.is_against_the_game:
        return ["Against the game"] * len(match.players) if len(match.players) > 1 else []
    sides = [player.side for player in match.players]
    return [f"Team {side + 1}" for side in sides] if len(set(sides)) < len(sides) else []


def _roles(match: Match) -> list[Line]:
    """Who has which role or team, where the headline does not say."""
    groups: dict[str, list[Span]] = {}
    is_few = len(match.players) <= 2
    titles = _seat_titles(match) or ([] if is_few else ["Each for themselves"] * len(match.players))
    for title, player in zip(titles, match.players, strict=False):
        # While seats are free, the headline does not say who is behind each name.
        who = (
            ("(free seat)",)
            if player.is_free
            else _who(player)
            if match.free_seats
            else (player.expected or player.name,)
        )
        groups.setdefault(title, []).extend((", ", *who))
    lines: list[Line] = [(f"{title}: ", *names[1:]) for title, names in groups.items()]
    return [*(("Against ", *_who(player)) for player in match.players if player.npc), *lines]


def _party(match: Match) -> list[Line]:
    """Whoever accepts has to know who else plays, and if they will fight other players."""
    everyone = [*(match.players[seat] for seat in match.present), *match.newcomers]
    party = [player for player in everyone if not player.npc]
    sides = sorted({player.side for player in party})
    if len(sides) == 1:
        party = [player for player in party if player not in _invitees(match)]
    lines: list[Line] = []
    for side in sides if party else ():
        names = _listed([player for player in party if player.side == side])
        lines.append(("Against: " if lines else "Players: ", *names))
    npcs = ", ".join(player.name for player in everyone if player.npc)
    return [*lines, *([f"NPCs: {npcs}"] if npcs else [])]


def _listed(players: Sequence[Player]) -> list[Span]:
    """The computer is named once, however many seats it has."""
    seats = Counter(map(_who, players))
    entries = ((", ", *who, f" in {count} seats" * (count > 1)) for who, count in seats.items())
    return [span for entry in entries for span in entry][1:]


def _who(player: Player) -> tuple[Span, ...]:
    computer = f"the computer ({player.computer} play)" if player.computer else player.name
    name = player.name if player.npc or player.character or player.named else player.expected
    return (Mention(player.member) if player.member else computer, f" as {name}" if name else "")
