"""Who may challenge whom, and who may see a challenge."""

from datetime import datetime

from django.db.models import Q

from accounts.models import Sanction, User
from accounts.refusals import OwnAccount
from battleship.refusals import KeptApart
from challenges.models import Challenge
from challenges.refusals import NoSuchChallenge, NotTakingChallenges
from friends.circle import check_within_reach, closed_to


def check_may_challenge(maker: User | None, target: User, at: datetime) -> None:
    """No maker is a visitor, who would become a guest."""
    if maker == target:
        raise OwnAccount
    check_within_reach(target, of=maker)
    if maker and maker.blocks.filter(blocked__in=[target, target.keeper]).exists():
        raise KeptApart
    is_banned = Sanction.objects.bans(at).filter(user=target).exists()
    cannot_answer = is_banned or (target.is_sample and not (maker and maker.is_sample))
    if closed_to(maker, [target]) or cannot_answer:
        raise NotTakingChallenges(name=target.username)


def read_own(code: str, user_id: int) -> Challenge:
    received = Challenge.objects.shown().filter(code=code, target=user_id)
    own = Challenge.objects.filter(Q(maker=user_id) | Q(pk__in=received), code=code)
    if challenge := own.select_related("maker", "target").first():
        return challenge
    raise NoSuchChallenge
