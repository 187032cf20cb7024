"""A row in every table, and one in each that can be about a player."""

from datetime import timedelta
from itertools import permutations
from random import Random

from allauth.account.models import EmailAddress, EmailConfirmation
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.socialaccount.models import SocialAccount, SocialApp, SocialToken
from django.apps import apps
from django.contrib.admin.models import ADDITION, LogEntry
from django.contrib.flatpages.models import FlatPage
from django.db.models import Q

from accounts.actions import banner, conduct, programs
from accounts.models import Banner, Sanction, User
from api.actions import receipts
from battleship import replay
from battleship.actions import exercises, questions
from battleship.rules.battle import Mode
from battleship.rules.board import Board
from battleship.samples import beat_the_first_captain
from challenges import actions as challenges
from core import clock, metrics
from friends import actions as friends
from groups.actions import homework, people
from hosting.models import Decision
from matches.actions import searches
from matches.rules.options import DAY_SECONDS, Options
from moderation.actions import follow_ups, players, team
from moderation.actions.reports import report_player
from push.actions import choices, receivers
from push.actions.sweeps import hand_out
from push.models import Receiver
from tests.battleship.matches import conceded, quick_pair
from tests.events.room import Room
from tests.moderation.desk import fresh, said
from tests.people import class_of, player
from tests.trencadis.games import win_level
from trencadis.actions import games


def tables():
    return {model._meta.label: model for model in apps.get_models() if not model._meta.proxy}


def empty_tables():
    return {name for name, model in tables().items() if not model._base_manager.exists()}


def columns_naming_a_user(model):
    fields = model._meta.concrete_fields
    return [each.attname for each in fields if each.related_model is User or each.name == "user_id"]


def tables_about_users():
    return {name for name, model in tables().items() if columns_naming_a_user(model)}


def tables_about(user):
    def has_a_row(model):
        theirs = Q(*((column, user.pk) for column in columns_naming_a_user(model)), _connector=Q.OR)
        return model._base_manager.filter(theirs).exists()

    return {name for name in tables_about_users() if has_a_row(tables()[name])}


def fill():
    """Returns the player who has done everything. A new table needs a line here."""
    now = clock.now()
    user, other, at = player("Oldname", email="nuria@example.org"), player("Iñaki"), now.wall
    team.appoint(player=other, at=at)
    players.rename(moderator=fresh(other), player=user, name="Núria", reason="Clearer.", now=now)
    user, other = fresh(user), fresh(other)

    address = EmailAddress.objects.create(user=user, email=user.email, verified=True)
    EmailConfirmation.create(address)
    RecoveryCodes.activate(user)
    link = SocialAccount.objects.create(user=user, provider="https://id.example.org", uid="1")
    # allauth's other two tables, in which the portal stores nothing.
    app = SocialApp.objects.create(provider="openid_connect", name="School", client_id="portal")
    SocialToken.objects.create(app=app, account=link, token="token")
    programs.make_token(user=user, name="Laptop", at=at)
    programs.make_bot(name="Sonar", owner=user, at=at)
    receipts.once(receipts.Claim(user.pk, "key", "request"), lambda: "{}", str)
    receivers.private_pem()
    for each in (user, other):
        Receiver.objects.create(
            user=each, language="ca", site="https://example.org", quiet_until=at
        )

    replay.analysis_of(replay.finished(conceded(user, other, now)))
    exercises.set_next(user_id=user.pk, at=at)
    exercises.set_todays(user_id=user.pk, at=at)
    beat_the_first_captain(user, now, Random(1))
    win_level(user, 1, now)
    games.start_daily(user_id=user.pk, now=now)
    Room(now, user, other, kind="race", organiser=user).start()
    own_class, others_class = class_of(user), class_of(other, "5A")
    own_class.seasons.create(closed_at=at)
    posed = [{"sea": [], "sunk": [], "heat": []}]
    asked = {"name": "6B", "board": "skirmish", "address": "", "questions": posed}
    questions.ask(leader=user, group=own_class, now=now, **asked)
    people.invite(leader=others_class.memberships.get(), user=user, at=at)
    homework.assign(group=own_class, keys=["level:1"], due=at.date(), at=at)
    Decision.objects.create(name="network", value="")
    friends.follow(follower=user, followed=other)
    for days, (maker, target) in enumerate(permutations([user, other]), start=1):
        slow = Options(Mode.SALVO, days * DAY_SECONDS)
        challenges.make(maker=maker, target=target, options=slow, now=now)
    waiting = quick_pair(user_id=user.pk, now=now, board=Board.SKIRMISH)
    searches.keep_place(code=waiting, user_id=user.pk, now=now)

    said(user, "Fins aviat 👋", now)
    conduct.block(blocker=user, blocked=user.bots.get())
    report_player(reporter=user, name=other.username, reason="other", note="", at=at)
    warning = {"kind": Sanction.Kind.WARNING, "lasts": timedelta(days=1), "reason": "Be kind."}
    players.sanction(moderator=other, player=user, now=now, **warning)
    follow_ups.schedule(user=user, kind=follow_ups.Kind.RENAME, at=at + timedelta(days=1))

    choices.choose(user=user, muted=["chat"], hour=17, zone="UTC", at=at)
    hand_out(at)

    banner.put_up(banner=Banner(text_ca="Benvinguts"))
    page = FlatPage.objects.create(url="/terms/ca/", title="Terms", content="Juga net.")
    LogEntry.objects.log_actions(user.pk, [page], ADDITION)
    metrics.count_refusal("not_found")
    metrics.save()
    return user
