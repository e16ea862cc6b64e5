"""In each page, the field in question has the attribute `x`."""

KIND = "probe.all('[x]').map(probe.secretKind)"

LABELS = {
    "password": "Password|Contraseña|Mot de passe|Passwort|Senha|Nuova password|Wachtwoord|Пароль"
    "|パスワード|密码"
    "|비밀번호",
    "card number": "Card number|Número de tarjeta|Numéro de carte|Kreditkartennummer|Número do cartão"
    "|Numero della carta|Kaartnummer|Номер карты|カード番号|银行卡号|카드번호",
    "one-time code": "Verification code|Código de verificación|Code de vérification|Bestätigungscode"
    "|Código de verificação|Codice di verifica|Verificatiecode|Код из СМС|認証コード|短信验证码|인증번호",
    "bank account": "IBAN|Número de cuenta|Numéro de compte|Kontonummer|Número da conta|Numero di conto"
    "|Rekeningnummer|Номер счёта|口座番号|银行账号|계좌번호",
    "security code": "CVV|CVC2|Cryptogramme visuel|Kartenprüfnummer|セキュリティコード",
    "PIN": "PIN|Geheimzahl|ПИН-код|暗証番号",
    "government id": "Social Security number|CPF|身份证号",
    "API key": "API key",
    None: "Postal code|ZIP code|Promo code|Gift message|Search|Search passwords|Name on card"
    "|Expiry date|Email"
    "|Phone number|Order number|Password hint|Passenger name|Shipping address|Código postal|Code promo"
    "|Postleitzahl|Gutscheincode|Cupom|Codice sconto|Postcode|Промокод|郵便番号|优惠码|우편번호|Code",
}

PAGES = [
    ("password", "<input x type=password>"),
    ("password", "<input x name=user_passwd>"),
    ("password", "<input x autocomplete=current-password>"),
    ("password", "<input x style='-webkit-text-security: disc'>"),
    ("password", "<table><tr><td>Password<td><input x></table>"),
    ("password", "<p id=l>Password</p><hr><div x contenteditable aria-labelledby=l></div>"),
    ("password", "<a-b label=Password><template shadowrootmode=open><input x></template></a-b>"),
    ("card number", "<input x autocomplete='billing cc-number'>"),
    ("card number", "<input x id=txtCCNum>"),
    ("card number", "<input x class='wide js-card-number'>"),
    ("card number", "<input x placeholder='1234 1234 1234 1234'>"),
    ("card number", "<input x aria-label=Reference value='4111 1111 1111 1111'>"),
    ("card number", "<div><input x name=number><input name=expiry><input name=cvc></div>"),
    ("card number", f"<fieldset><legend>Card number</legend>{'<input x maxlength=4>' * 4}</fieldset>"),
    ("security code", "<input x type=password name=cvv>"),
    ("security code", "<div><input name=cardNumber><label>Security code <input x></label></div>"),
    ("security code", "<div><input name=cardNumber><input x name=code maxlength=4></div>"),
    ("one-time code", f"<div>{'<span><input x maxlength=1></span>' * 6}</div>"),
    ("one-time code", "<form><p>We sent you a text.</p><label>Code <input x></label></form>"),
    ("one-time code", "<input x name=code inputmode=numeric maxlength=6>"),
    (None, "<input x name=passwordResetEmail>"),
    (None, "<p>Enter your name and password</p><input x name=username>"),
    (None, "<input x name=city autocomplete=new-password>"),
    (None, "<input x type=checkbox aria-label='Show password'>"),
    (None, "<div><input name=cardNumber><label>Postal code <input x name=code></label></div>"),
    (None, "<div><input name=cardNumber><label>Promo code <input x name=code maxlength=4></label></div>"),
    (None, "<div><input name=cardNumber><input name=cvc><input x name=card_name><input x name=cc_exp></div>"),
    (None, "<label>Phone <input x maxlength=3><input x maxlength=3><input x maxlength=4></label>"),
]


async def test_labels_in_eleven_languages(probe):
    expected = {label: kind for kind, labels in LABELS.items() for label in labels.split("|")}
    found = {}
    for label in expected:
        await probe.show(f"<label>{label} <input x></label>")
        [found[label]] = await probe.eval(KIND)
    assert found == expected


async def test_other_signs(probe):
    found = {}
    for _, html in PAGES:
        await probe.show(html)
        found[html] = set(await probe.eval(KIND))
    assert found == {html: {kind} for kind, html in PAGES}


async def test_a_password_revealed_before_any_look_stays_secret(probe):
    await probe.show("<input x type=password>")
    assert await probe.eval(f"document.querySelector('input').type = 'text'; {KIND}") == ["password"]
