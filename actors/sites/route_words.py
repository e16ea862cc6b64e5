"""Words that name a part of an application, and so are no value wherever they stand in an address."""

ROUTE_WORDS = frozenset(
    """
    about accept access account action active activity add address admin advanced ajax album alert all
    analytics answer api app application apply approve archive article asc asset attachment audit auth
    author autocomplete availability available avatar balance bank bar basket batch bill billing blog board
    book booking bookmark branch brand browse build bulk buy by calendar campaign cancel card cart case
    catalog catalogue category change channel chart chat check checkout child children city claim class
    clear client close code collection comment commit company compare complete compose config confirm
    connect console contact content context conversation copy count country coupon course create csv current
    customer daily dashboard data date day default delete delivery department desc detail device directory
    discount display doc document done download draft edit email employee entry event expense export false
    faq favorite favourite feature featured feed feedback fetch field file filter find first flight folder
    follow form forum full gallery general get go gql graph graphql group guest health help history home
    hotel html id image import inbox index info internal inventory invite invoice issue item job json key
    label language last latest layout lead library like line link list listing live load location log login
    logout lookup mail main manage map me media member menu merge message meta method mine mobile model
    month more move my name new news newsletter next no node note notification object offer open option
    order org organisation organization overview owner page panel password pay payment pdf pending people
    permission person photo php place plan player policy popular portal post preference preview price
    pricing print privacy private product profile project property public publish pull purchase query
    question queue quote rate rating raw read receipt recent recipe recommendation record redirect refresh
    refund register registration related release remove render reply repo report repository request
    reservation reserve reset resource rest result return review role room route row rpc rule run sale save
    schedule schema search section security select self send service session set setting setup share
    shipment shipping shop show sign signin signout signup site sort start stat state statement status step
    stock store story stream submit subscribe subscription success suggest suggestion summary supplier
    support sync system tab table tag task team template term test text thank thread ticket time timeline to
    today todo token tool top topic total track transaction transfer tree trip true type unread unsubscribe
    update upload usage user validate vendor verify version video view vote weather web week widget wiki
    wishlist work workspace xml year yes
    """.split()  # noqa: SIM905
)

HOLDERS = frozenset(
    """
    account article author by category channel customer find group id invite item key lookup member name
    order org people person product profile project q r repo s search share t tag team ticket token topic u
    user wiki
    """.split()  # noqa: SIM905
)
"""What follows one of these, or any plural, says which one."""
