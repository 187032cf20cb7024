from typing import Any

from django.core import checks
from django.core.management.base import SystemCheckError
from django.core.management.commands import check

from hosting import services

TAG = "services"


class Command(check.Command):
    help = "Say whether the database, Redis, mail and PORTAL_URL work. With options, as Django's."

    def handle(self, *app_labels: Any, **options: Any) -> None:
        if app_labels or any(
            options[name] for name in ("tags", "deploy", "list_tags", "databases")
        ):
            super().handle(*app_labels, **options)
            return
        self.check(fail_level=getattr(checks, options["fail_level"]))
        # Registered only now, or every command would wait for the mail server.
        checks.register(services.check_all, TAG)
        findings = checks.run_checks(tags=[TAG])
        for finding in findings:
            mark = (
                self.style.ERROR("FAILS") if finding.is_serious() else self.style.SUCCESS("ok   ")
            )
            self.stdout.write(f"{mark} {finding.obj}: {finding.msg}")
        if failed := [str(finding.obj) for finding in findings if finding.is_serious()]:
            raise SystemCheckError(f"Not working: {', '.join(failed)}.")
