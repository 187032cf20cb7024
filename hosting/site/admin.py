"""What only a superuser edits in the admin: the portal's own pages, and its banner."""

from datetime import timedelta

from django import forms
from django.conf import settings
from django.contrib import admin
from django.contrib.flatpages.models import FlatPage
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.actions import banner
from accounts.models import Banner
from hosting.site import pages
from moderation.admin.site import site

MAX_PAGE_LENGTH = 20_000


def _pages() -> dict[str, str]:
    return {
        pages.key_of(name, language): f"{title} ({language_name})"
        for name, title in pages.TITLES.items()
        for language, language_name in settings.LANGUAGES
    }


class PageForm(forms.ModelForm[FlatPage]):
    url = forms.ChoiceField(
        label=_("Page"),
        choices=lambda: {"": "—", **_pages()},
        help_text=_(
            "Your text replaces the portal's own. "
            "A reader whose language has no text is shown the one that you did write."
        ),
    )
    content = forms.CharField(
        label=_("Text"),
        max_length=MAX_PAGE_LENGTH,
        widget=forms.Textarea({"rows": 20, "class": "vLargeTextField"}),
        help_text=_("Markdown: ## A heading, **bold**, - a list, [a link](https://example.org)."),
    )

    def clean_url(self) -> str:
        key: str = self.cleaned_data["url"]
        if FlatPage.objects.filter(url=key).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError(_("That page is written already. Change it from the list."))
        self.instance.title = _pages()[key]
        return key


@admin.register(FlatPage, site=site)
class Pages(admin.ModelAdmin[FlatPage]):
    form = PageForm
    fields = ("url", "content")
    list_display = ("page",)
    actions = None

    @admin.display(description=_("Page"))
    def page(self, page: FlatPage) -> str:
        return _pages().get(page.url, page.url)

    def view_on_site(self, page: FlatPage) -> str:
        return f"/{page.url.split('/')[1]}/"


class BannerForm(forms.ModelForm[Banner]):
    hours = forms.TypedChoiceField(
        label=_("For how long"),
        coerce=int,
        initial=0,
        choices={0: _("Until it is deleted"), 1: _("An hour"), 24: _("A day"), 24 * 7: _("A week")},
    )

    def clean(self) -> None:
        if not self.errors and not any(
            self.cleaned_data[f"text_{tag}"] for tag, _name in settings.LANGUAGES
        ):
            raise forms.ValidationError(_("Write it in one language at least."))


@admin.register(Banner, site=site)
class Banners(admin.ModelAdmin[Banner]):
    form = BannerForm
    fieldsets = [
        (
            None,
            {
                "description": _(
                    "Every player sees it at once, on every page. One language is enough."
                ),
                "fields": ("text_en", "text_es", "text_ca", "hours"),
            },
        )
    ]
    list_display = ("__str__", "ends_at")
    actions = None

    def save_model(self, request: HttpRequest, obj: Banner, form: BannerForm, change: bool) -> None:
        hours = form.cleaned_data["hours"]
        obj.ends_at = timezone.now() + timedelta(hours=hours) if hours else None
        banner.put_up(banner=obj)

    def delete_model(self, request: HttpRequest, obj: Banner) -> None:
        banner.take_down()
