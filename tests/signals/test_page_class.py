PROSE = f"<p>{'The river rose again last night, and the town waited. ' * 40}</p>"
BOX = "<form><input name=user><input type=password><button>{}</button></form>"
LOGIN = BOX.format("Log in")
DATA = '<script type=application/ld+json>{{"@type": "{}", "url": "{}"}}</script><body>'
TITLES = "Sign in|Iniciar sesión|Connexion|Anmelden|Entrar|Accedi|Inloggen|Вход|ログイン|登录|로그인"

PAGES = [
    *(("sign-in", f"<title>{title} | Acme</title>{BOX.format('→')}{PROSE}") for title in TITLES.split("|")),
    ("sign-in", f"<title>Acme</title>{LOGIN}"),
    ("sign-in", f"<title>Acme</title><h2>Log in to your account</h2>{LOGIN}{PROSE[:900]}"),
    ("sign-in", "<h1>Sign in</h1><form><input type=email><button>Next</button></form>"),
    ("sign-in", "<h1>Two-step verification</h1><form><input name=otp><button>Verify</button></form>"),
    ("sign-in", f"<a-b><template shadowrootmode=open>{LOGIN}</template></a-b>"),
    ("sign-in", f"<h1>Log in or register</h1><form>{'<input type=password>' * 2}</form>{LOGIN}"),
    (None, f"<header>{LOGIN}</header><h1>News</h1>"),
    (None, f"<div>{LOGIN}</div><h1>News</h1>{PROSE}"),
    (None, f"<title>Shop</title><div class=top-bar>{LOGIN}</div><main><h1>Teas</h1><p>Green, £3</p></main>"),
    (None, f"<h1>News</h1><div hidden>{LOGIN}</div>"),
    (None, f"<h1>Checkout</h1>{BOX.format('Continue')}"),
    (None, f"<h1>Your details</h1>{BOX.format('Save')}"),
    (None, "<h1>Archive</h1><input type=password><button>Unzip</button>"),
    (None, "<title>Newsletter | Anmeldung</title><form><input type=email><button>Anmelden</button></form>"),
    (None, f"{LOGIN}<aside>{PROSE * 3}</aside>"),
    (None, f"<h1>Join us</h1>{BOX.format('Create account')}"),
    (None, "<form><input name=cardNumber><input type=password name=cvc><button>Next</button></form>"),
    (None, "<form><input name=city><input name=otp><input name=iban><button>Next</button></form>"),
    (None, "<a href=/login>Sign in</a><form><input type=email><button>Subscribe</button></form>"),
    (None, f"<h1>How to sign in</h1>{PROSE}<form><input type=email><button>Subscribe</button></form>"),
    ("bank", "<title>Accounts | Acme Online Banking</title><body>"),
    ("bank", "<h1>Acme</h1><footer>Acme, N.A. Member FDIC.</footer>"),
    ("bank", DATA.format("BankOrCreditUnion", "http://site.test/")),
    ("health", "<title>Acme Patient Portal</title><body>"),
    ("government", "<div>An official website of the United States government</div><h1>Forms</h1>"),
    (None, DATA.format("Hospital", "http://other.test/")),
    (None, "<script type=application/ld+json>{</script><body>"),
    (None, "<title>Online banking is down again | News</title><p>Acme, a member FDIC bank, said so.</p>"),
    (None, "<title>The best online banking</title><body>"),
]


async def test_classes(probe):
    wrong = []
    for expected, html in PAGES:
        await probe.show(html)
        if (found := await probe.eval("probe.pageClass()")) != expected:
            wrong.append((found, html[:200]))
    assert wrong == []


async def test_the_address_can_announce_a_sign_in(probe):
    await probe.show(LOGIN + PROSE, "/users/sign_in")
    assert await probe.eval("probe.pageClass()") == "sign-in"
    await probe.show(LOGIN + PROSE, "/news")
    assert await probe.eval("probe.pageClass()") is None
