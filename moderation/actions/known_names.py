"""The names under which a player may stand in the moderators' records."""

from accounts.models import User
from moderation.models import KnownName


def note(*, user_id: int) -> None:
    """What they are called just now, which a sign-up, an organiser or a moderator may change."""
    user = User.objects.filter(pk=user_id, deleted_at=None)
    pairs = user.values_list("username", "entries__name").distinct()
    names = {name for pair in pairs for name in pair if name}
    KnownName.objects.bulk_create(
        (KnownName(user_id=user_id, name=name) for name in sorted(names)), ignore_conflicts=True
    )


def note_for_erasing(*, user: User) -> None:
    """A pupil's real name too, which is kept only until it has been blanked."""
    note(user_id=user.pk)
    for name in user.memberships.exclude(name="").values_list("name", flat=True):
        KnownName.objects.get_or_create(user=user, name=name)


def forget_the_erased() -> None:
    """Of all of them, since a name may have been noted just as its account went."""
    KnownName.objects.filter(user__deleted_at__isnull=False, user__follow_ups=None).delete()
