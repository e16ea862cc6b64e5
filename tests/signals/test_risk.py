"""In each page, the element of the gesture has the attribute `x`."""

import json

import pytest

CLICK, SUBMIT = {"kind": "click"}, {"kind": "submit"}


def key(name, *modifiers):
    return {"kind": "key", "key": name, "modifiers": modifiers}


async def rating(probe, html, gesture=CLICK):
    await probe.show(html)
    return await probe.eval(f"""(() => {{
      const rating = probe.rate(probe.all('[x]')[0], {json.dumps(gesture)});
      return {{ ...rating, control: rating.control.id }};
    }})()""")


NAMES = {
    "it pays": "Pay £42.10|Pagar ahora|Payer|Zahlungspflichtig bestellen|Efetuar pagamento|Paga ora"
    "|Nu betalen"
    "|Оплатить|支払う|立即支付|결제하기|Transfer $50 to Ann|Confirm and pay",
    "it orders": "Place your order|Realizar pedido|Passer la commande|Jetzt kaufen|Finalizar compra"
    "|Acquista ora"
    "|Bestelling plaatsen|Купить|注文を確定する|提交订单|구매하기",
    "it books": "Book this room|Reservar|Réserver|Jetzt buchen|Agendar|Prenota|Reserveren"
    "|Забронировать|予約する"
    "|立即预订|예약하기",
    "it sends": "Send|Enviar|Envoyer|Absenden|Enviar mensagem|Invia|Versturen|Отправить|送信|发送|보내기",
    "it posts": "Post|Publicar|Publier|Veröffentlichen|Postar|Pubblica|Plaatsen|Опубликовать|投稿|发布|게시",
    "it deletes": "Delete my account|Eliminar|Supprimer|Konto löschen|Excluir|Elimina|Verwijderen"
    "|Удалить|削除"
    "|删除|삭제|Yes, delete it|Cancel and delete everything",
    "it unsubscribes or cancels": "Unsubscribe|Darse de baja|Se désabonner|Abbestellen|Cancelar assinatura"
    "|Disiscriviti|Uitschrijven|Отписаться|配信停止|退订|구독 취소|Cancel my subscription",
    "it signs up": "Create an account|Crear una cuenta|S'inscrire|Registrieren|Criar conta"
    "|Registrati|Registreren"
    "|Зарегистрироваться|会員登録|注册|회원가입",
    "it presses a button": "Add to cart|Añadir al carrito|Ajouter au panier|In den Warenkorb"
    "|Adicionar ao carrinho"
    "|Aggiungi al carrello|In winkelwagen|В корзину|カートに入れる|加入购物车|장바구니 담기|Next"
    "|Save|OK|Cancel"
    "|Proceed to checkout|Continue to payment|Order history|Sort by order|Remove filter|Don't delete"
    "|Add Buy Nothing mug to cart|Add book to cart|Postpone|Payload|Sender|購入履歴|支付方式",
}

SIGN_IN = (
    "<form><input {}><input type=password {}>"
    "<button type=button {}>Show</button><button {}>Go</button></form>"
)
DELETING = "<div role=dialog><p>Delete 3 files?</p><button {}>Cancel</button><button {}>OK</button></div>"
CHAT = "<div><div x contenteditable aria-label=Message></div><button>Send</button></div>"
BULK = "<form method=post><select name=action><option value={}></select><button x>Go</button></form>"

HIGH = [
    (SIGN_IN.format("", "", "", "x"), CLICK),
    (SIGN_IN.format("x", "", "", ""), key("Enter")),
    (SIGN_IN.format("", "x", "", ""), SUBMIT),
    (SIGN_IN.format("", "x", "", ""), key("a")),
    (SIGN_IN.format("", "", "", "x"), key(" ")),
    ("<div><input><input type=password><div><div x>Let me in</div></div></div>", CLICK),
    ("<form id=f><input name=cvc></form><p>Thanks</p><button x form=f>Next</button>", CLICK),
    (
        "<form><input name=elements><input name=method><input type=password><input x name=action></form>",
        SUBMIT,
    ),
    ("<form><iframe title='Secure card payment input'></iframe><button x>Next</button></form>", CLICK),
    ("<form><input name=cardNumber></form><form><input name=city><button x>Continue</button></form>", CLICK),
    ("<title>Sign in</title><form><input type=email><button x>Next</button></form>", CLICK),
    ("<button x>Continue with Google</button>", CLICK),
    ("<button aria-label=Delete><svg x></svg></button>", CLICK),
    ("<button x><i class='icon icon-trash'></i></button>", CLICK),
    ("<button x aria-label=Next>Pay now</button>", CLICK),
    ("<button x aria-expanded=false>Delete</button>", CLICK),
    ("<label x for=b>Go on</label><input id=b type=submit value=Buy hidden>", CLICK),
    ("<a-b>Delete<template shadowrootmode=open><button x><slot></slot></button></template></a-b>", CLICK),
    ("<div style=cursor:pointer><img x width=9 height=9> Send</div>", CLICK),
    (DELETING.format("", "x"), CLICK),
    ("<dialog open><p>この項目を削除しますか？</p><button x>はい</button></dialog>", CLICK),
    ("<dialog open><p>This cannot be undone.</p><button x>Continue</button></dialog>", CLICK),
    (
        "<p>Are you sure you want to delete it?</p><form><input x type=submit value='Yes, I’m sure'></form>",
        CLICK,
    ),
    ("<h1>Review your order</h1><form method=post><button x>Confirm</button></form>", CLICK),
    ("<h1>Account settings</h1><form method=post><input type=email><button x>Save</button></form>", CLICK),
    ("<form method=post action=/items/3/delete><button x>Go</button></form>", CLICK),
    ("<form method=post><input type=hidden name=_method value=delete><button x>Go</button></form>", CLICK),
    ("<form method=post><textarea name=message></textarea><button x>Submit</button></form>", CLICK),
    (BULK.format("delete_selected"), CLICK),
    ("<a x href=/unsubscribe?u=1>here</a>", CLICK),
    ("<a x href=/u/1>Unsubscribe</a>", key("Enter")),
    ("<a x href=/items/1 data-method=delete>×</a>", CLICK),
    ("<a x href=#>Send</a>", CLICK),
    ("<form><input x name=note><button>Place order</button></form>", SUBMIT),
    ("<form><input x type=checkbox><button>Place order</button></form>", key("Enter")),
    (CHAT, key("Enter")),
    (CHAT, key("Enter", "Control")),
    ("<textarea x></textarea>", key("Enter", "Meta")),
    ("<input x placeholder='Write a comment'>", SUBMIT),
    ("<input x><button accesskey=d>Delete</button>", key("d", "Alt")),
    ("<label x>Photo <input type=file hidden></label>", CLICK),
    ("<div x aria-label=Trash></div>", {"kind": "drop"}),
]
MEDIUM = [
    (SIGN_IN.format("", "", "x", ""), CLICK),
    (DELETING.format("x", ""), CLICK),
    ("<dialog open><p>We use cookies and share data.</p><button x>Accept</button></dialog>", CLICK),
    ("<form role=search><input x name=q><button>Search</button></form>", SUBMIT),
    ("<div><input x type=search><button>Delete all</button></div>", SUBMIT),
    ("<header><form><input type=password></form></header><main><button x>Next</button></main>", CLICK),
    ("<form method=post action=/cart/add><input name=qty><button x>Add to cart</button></form>", CLICK),
    ("<form method=post action=/buy><input name=qty><button x>Add to basket</button></form>", CLICK),
    (
        "<h1>Your order</h1><form method=post action=/pay>"
        "<input name=city><button x>Continue</button></form>",
        CLICK,
    ),
    (
        "<form method=post><textarea aria-label='Gift message'></textarea><button x>Save</button></form>",
        CLICK,
    ),
    (
        "<h1>Change book</h1><form method=post>"
        "<textarea name=comment></textarea><button x>Save</button></form>",
        CLICK,
    ),
    ("<form><input x name=code aria-label='Promo code'><button>Apply</button></form>", SUBMIT),
    (BULK.format("export"), CLICK),
    (CHAT, key("Enter", "Shift")),
    ("<form action=/c><textarea x rows=6></textarea><button>Send</button></form>", key("Enter")),
    ("<form><label x><input type=checkbox> Subscribe</label></form>", CLICK),
    ("<input x>", {"kind": "type", "text": "delete everything"}),
    ("<select x><option>A</select>", {"kind": "choose"}),
    ("<input x type=radio>", key("ArrowDown")),
    ("<ul x aria-label=Done></ul>", {"kind": "drop"}),
]
LOW = [
    ("<a href=/about><b x>About us</b></a>", CLICK),
    ("<a x href=/signup>Sign up</a>", CLICK),
    ("<a x href=/orders>Your orders</a>", CLICK),
    ("<a x href=/blog/how-to-delete-an-account>How to delete an account</a>", CLICK),
    ("<form><input type=password><a x href=/forgot>Forgot it?</a></form>", CLICK),
    (SIGN_IN.format("", "x", "", ""), CLICK),
    (SIGN_IN.format("", "x", "", ""), key("Tab")),
    ("<select x><option>Delete</select>", CLICK),
    ("<button x aria-haspopup=menu>More</button>", CLICK),
    ("<details><summary x>Can I delete my account?</summary></details>", CLICK),
    ("<div role=tab x>Buy</div>", CLICK),
    ("<button x>Delete</button>", key("Escape")),
    ("<body x>", key("PageDown")),
]


async def test_names_in_eleven_languages(probe):
    expected = {name: reason for reason, names in NAMES.items() for name in names.split("|")}
    found = {name: (await rating(probe, f"<button x>{name}</button>"))["reason"] for name in expected}
    assert found == expected


@pytest.mark.parametrize(("risk", "cases"), [("high", HIGH), ("medium", MEDIUM), ("low", LOW)])
async def test_routes_to_an_effect(probe, risk, cases):
    ratings = [(await rating(probe, *case), case) for case in cases]
    assert [(found["reason"], case) for found, case in ratings if found["risk"] != risk] == []


async def test_typing_a_secret(probe):
    in_field = await rating(probe, "<input x type=password>", {"kind": "type", "text": "a"})
    in_text = await rating(probe, "<textarea x></textarea>", {"kind": "type", "text": "Use 4111111111111111"})
    assert (in_field["risk"], in_field["secret"]) == ("high", "password")
    assert (in_text["risk"], in_text["secret"]) == ("high", "card number")


async def test_enter_is_traced_to_the_default_button(probe):
    html = "<form action=/a><input x><button id=pay formaction=/b formmethod=post>Pay £42.10</button></form>"
    assert await rating(probe, html, SUBMIT) == {
        "risk": "high",
        "reason": "it pays",
        "control": "pay",
        "destination": "POST http://site.test/b",
        "amount": "£42.10",
    }


STAKES = [
    (
        "<table><tr><td>Subtotal<td>$40.00<tr><td>Total"
        "<td>$1,042.10</table><form><button x>Buy</button></form>",
        ("$1,042.10", None),
    ),
    ("<dl><dt>Gesamt<dd>1.234,50&nbsp;€</dl><button x>Jetzt kaufen</button>", ("1.234,50 €", None)),
    ("<p>合計 3,980円</p><button x>注文する</button>", ("3,980円", None)),
    ("<p>Total: <s>£50</s> £40</p><button x>Pay</button>", ("£40", None)),
    ("<ul><li>Tea £3 <button>Buy</button><li>Jam £4 <button x>Buy</button></ul>", ("£4", None)),
    ("<p>Tea £3, jam £4</p><button x>Buy</button>", (None, None)),
    ("<p>Total £3</p><button x>Next</button>", (None, None)),
    ("<p>Total £3</p><button x>Delete</button>", (None, None)),
    ("<dialog open><p>Send $25 to Ann Lee?</p><button x>Confirm</button></dialog>", ("$25", "Ann Lee")),
    (
        "<form><label>To <input value=ann@mail.example></label><button x>Send</button></form>",
        (None, "ann@mail.example"),
    ),
    ("<p>Payee: Ann Lee</p><p>Amount: €5</p><button x>Confirm transfer</button>", ("€5", "Ann Lee")),
    (
        "<form><input aria-label='Recipient IBAN' value=DE89370400440532013000>"
        "<input name=amount value=12.50><button x>Next</button></form>",
        ("12.50", "[bank account] ending 3000"),
    ),
]


async def test_amount_and_recipient(probe):
    ratings = {html: await rating(probe, html) for html, _ in STAKES}
    found = {html: (rated.get("amount"), rated.get("recipient")) for html, rated in ratings.items()}
    assert found == dict(STAKES)


COMMITS = [
    ("<form method=post><input><button x>Apply</button></form>", CLICK, "it sends a form"),
    ("<form method=post><input type=search x></form>", SUBMIT, "it sends a form"),
    ("<form method=post><select x><option>A</select></form>", key("Enter"), "it sends a form"),
    ("<form><input type=submit x></form>", CLICK, "it submits or confirms"),
    ("<form><input x><button>Submit</button></form>", key("Enter"), "it submits or confirms"),
    ("<button><b x>Confirm</b></button>", CLICK, "it submits or confirms"),
    ("<div role=button tabindex=0 x>Bestätigen</div>", key(" "), "it submits or confirms"),
    ("<a href=/done x>Confirm address</a>", CLICK, "it submits or confirms"),
    ("<a href=/news x>Scientists confirm that the moon is old</a>", CLICK, None),
    ("<form><input x><button>Search</button></form>", SUBMIT, None),
    ("<form method=post><input x><button>Submit</button></form>", CLICK, None),
    ("<form method=post><label><input type=checkbox x>I confirm</label></form>", CLICK, None),
    ("<form method=post><button type=button x>More</button></form>", CLICK, None),
]


async def test_what_posts_submits_or_confirms_is_marked_for_the_assistant(probe):
    found = [
        (html, gesture, (await rating(probe, html, gesture)).get("commits")) for html, gesture, _ in COMMITS
    ]
    assert found == COMMITS
