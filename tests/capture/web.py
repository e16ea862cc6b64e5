"""Pages that several tests browse."""

import base64
import io
import wave


def _silence(seconds):
    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(b"\x80" * 8000 * seconds)
    return base64.b64encode(sound.getvalue()).decode()


PLAYER = f"""<h1>Lacing boots</h1><video id=v controls src="data:audio/wav;base64,{_silence(30)}"></video>
<button id=play onclick="v.play()">Play</button>"""

MAIL = """<h1>Inbox</h1><p>{received}</p>
<div role=dialog><input aria-label=To id=to>
<div contenteditable aria-label="Message Body" id=body>&nbsp;</div>
<div role=button id=send onclick="if (to.value) this.parentNode.remove(); else fault.innerHTML =
  '<p role=alert>Name a recipient.</p>'">Send</div><div id=fault></div></div>"""

CONFIRMATION = """<h1>Thank you for your order</h1><p>Order number: 0123456789</p>
<table><tr><th>Item<th>Qty<th>Price
<tr><td>Trail boots<td>1<td>£89.00<tr><td>Wool socks<td>2<td>£18.00
<tr><td>Shipping<td><td>£4.99<tr><td>Total<td><td>£111.99</table>
<section><h2>Shipping address</h2><p>{name}<br>{street}</p></section>
<section><h2>Contact</h2><p>{contact}</p></section>
<h2>Returns</h2><p>Send anything back within thirty days.</p>"""

SIGN_IN = """<h1>Welcome back</h1><form><label>Email <input type=email id=who></label>
<label>Password <input type=password id=secret></label><button>Sign in</button></form>"""

APP = """<nav><a id=next href={route}>Next</a></nav><main><h1>{first}</h1></main><script>
next.onclick = (event) => {{
  event.preventDefault();
  history.pushState(null, "", next.href);
  document.title = "{second}";
  document.querySelector("main").innerHTML = `<h1>{second}</h1>{body}`;
}};</script>"""
