"""What only a superuser edits in the admin: the portal's own pages."""

from django import forms
from django.conf import settings
from django.contrib import admin
from django.contrib.flatpages.models import FlatPage
from django.utils.translation import gettext_lazy as _

from moderation.admin.site import site
from portal import site_pages

MAX_PAGE_LENGTH = 20_000


def _pages() -> dict[str, str]:
    return {
        site_pages.key_of(name, language): f"{title} ({language_name})"
        for name, title in site_pages.TITLES.items()
        for language, language_name in settings.LANGUAGES
    }


class PageForm(forms.ModelForm[FlatPage]):
    url = forms.ChoiceField(
        label=_("Page"),
        choices=_pages,
        help_text=_("A reader whose language has no text is shown the one that you did write."),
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
