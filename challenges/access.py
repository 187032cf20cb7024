"""Who may challenge whom, and who may see a challenge."""

from datetime import datetime

from django.db.models import OuterRef, Q

from accounts.access import PLAYERS, blocked_by, check_may_meet, has_blocked, name_for, who_is
from accounts.models import Sanction, User
from accounts.refusals import OwnAccount
from challenges.models import Challenge, ChallengeQuerySet
from challenges.refusals import NoSuchChallenge, NotTakingChallenges
from friends.circle import closed_to
from matches.refusals import KeptApart


def check_may_challenge(maker: User | None, target: User, at: datetime) -> None:
    """No maker is a visitor, who would become a guest."""
    if maker == target:
        raise OwnAccount
    check_may_meet(maker, target)
    if maker and target.pk in blocked_by(maker.pk):
        raise KeptApart
    is_banned = Sanction.objects.bans(at).filter(user=target).exists()
    is_only_a_sample = target.is_sample and not (maker and maker.is_sample)
    cannot_answer = is_banned or is_only_a_sample or not PLAYERS.admits(who_is(target))
    if closed_to(maker, [target]) or cannot_answer:
        raise NotTakingChallenges(name=name_for(maker.pk if maker else None, target))


def delivered() -> ChallengeQuerySet:
    """Those that their targets are shown. The maker of one that is not is never told so."""
    return Challenge.objects.exclude(has_blocked(OuterRef("target"), "maker"))


def own_challenges(user_id: int) -> ChallengeQuerySet:
    """The target is named twice, so that its index is used."""
    received = delivered().filter(target=user_id)
    return Challenge.objects.filter(Q(maker=user_id) | Q(target=user_id, pk__in=received))


def read_own(code: str, user_id: int) -> Challenge:
    own = own_challenges(user_id).select_related("maker", "target")
    if challenge := own.filter(code=code).first():
        return challenge
    raise NoSuchChallenge
