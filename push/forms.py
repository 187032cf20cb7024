from base64 import urlsafe_b64decode

from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.utils.translation import gettext_lazy as _


class SubscriptionForm(forms.Form):
    endpoint = forms.CharField(max_length=2000)
    p256dh = forms.RegexField(r"^[\w-]{87}=?$")
    auth = forms.RegexField(r"^[A-Za-z0-9_-]{22}(==)?$")

    def clean_p256dh(self) -> str:
        key: str = self.cleaned_data["p256dh"]
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(
                ec.SECP256R1(), urlsafe_b64decode(f"{key}=")
            )
        except ValueError:
            raise forms.ValidationError(_("That is not a public key.")) from None
        return key
