"""Names for time zones that the tz database lacks."""

# Big cities, local spellings, regions, and the mainland of countries with several zones. Accents are left out.
PLACES = {
    "Africa/Cairo": "alexandria, giza",
    "Africa/Casablanca": "rabat, marrakech, marrakesh",
    "Africa/Johannesburg": "cape town, durban, pretoria",
    "Africa/Lagos": "abuja, kano, ibadan",
    "Africa/Abidjan": "ivory coast",
    "America/Anchorage": "alaska",
    "America/Argentina/Buenos_Aires": "argentina",
    "America/Bogota": "medellin, cali",
    "America/Chicago": "houston, dallas, austin, san antonio, fort worth, minneapolis, st louis, kansas city, "
    "new orleans, nashville, memphis, milwaukee, oklahoma city, omaha, texas, illinois, minnesota, wisconsin, "
    "missouri, louisiana, alabama, iowa, oklahoma, central time, us central",
    "America/Denver": "salt lake city, albuquerque, el paso, colorado, utah, new mexico, montana, mountain time",
    "America/Edmonton": "calgary, alberta",
    "America/Guayaquil": "ecuador, quito",
    "America/Halifax": "nova scotia",
    "America/Los_Angeles": "san francisco, sf, la, bay area, seattle, san diego, portland, las vegas, sacramento, "
    "oakland, palo alto, california, oregon, nevada, washington state, pacific time, us pacific",
    "America/Mexico_City": "guadalajara, puebla, cdmx, ciudad de mexico",
    "America/New_York": "nyc, ny, new york city, brooklyn, boston, washington, washington dc, dc, philadelphia, miami, "
    "atlanta, orlando, tampa, charlotte, raleigh, pittsburgh, baltimore, cleveland, columbus, cincinnati, florida, "
    "massachusetts, new jersey, pennsylvania, virginia, north carolina, south carolina, maryland, ohio, michigan, "
    "maine, connecticut, eastern time, us eastern",
    "America/Phoenix": "tucson, arizona",
    "America/Santiago": "chile",
    "America/Sao_Paulo": "rio de janeiro, rio, brasilia, belo horizonte, curitiba, porto alegre",
    "America/Toronto": "montreal, ottawa, quebec, quebec city, ontario",
    "America/Vancouver": "british columbia",
    "Asia/Almaty": "kazakhstan, astana",
    "Asia/Dubai": "abu dhabi, uae",
    "Asia/Ho_Chi_Minh": "hanoi, ho chi minh city, da nang",
    "Asia/Jakarta": "bandung, surabaya",
    "Asia/Karachi": "lahore, islamabad",
    "Asia/Kolkata": "mumbai, bombay, delhi, new delhi, bangalore, bengaluru, chennai, hyderabad, pune, ahmedabad, "
    "jaipur, lucknow, kochi, noida, gurgaon, gurugram",
    "Asia/Kuala_Lumpur": "malaysia",
    "Asia/Makassar": "bali, denpasar",
    "Asia/Manila": "cebu, quezon city",
    "Asia/Nicosia": "cyprus, limassol",
    "Asia/Riyadh": "jeddah, mecca",
    "Asia/Seoul": "south korea, korea, busan, 서울",
    "Asia/Shanghai": "china, beijing, shenzhen, guangzhou, chengdu, wuhan, hangzhou, nanjing, tianjin, 北京, 上海",
    "Asia/Tashkent": "uzbekistan",
    "Asia/Tokyo": "osaka, kyoto, yokohama, nagoya, sapporo, fukuoka, 東京",
    "Australia/Sydney": "new south wales",
    "Europe/Amsterdam": "rotterdam, the hague, utrecht, eindhoven, holland",
    "Europe/Athens": "thessaloniki",
    "Europe/Belgrade": "beograd",
    "Europe/Berlin": "germany, deutschland, munich, munchen, muenchen, hamburg, frankfurt, cologne, koln, koeln, "
    "stuttgart, dusseldorf, leipzig, dresden, hannover, hanover, nuremberg, nurnberg, bremen",
    "Europe/Brussels": "antwerp, ghent, bruxelles",
    "Europe/Bucharest": "bucuresti, cluj",
    "Europe/Copenhagen": "københavn, aarhus",
    "Europe/Istanbul": "turkey, turkiye, ankara, izmir, antalya",
    "Europe/Kyiv": "ukraine, kharkiv, lviv, odesa, odessa, dnipro, київ, киев",
    "Europe/Lisbon": "portugal, lisboa, porto",
    "Europe/London": "uk, united kingdom, great britain, england, scotland, wales, manchester, birmingham, edinburgh, "
    "glasgow, liverpool, leeds, bristol, cardiff, oxford, cambridge",
    "Europe/Madrid": "spain, espana, barcelona, valencia, seville, sevilla, malaga, bilbao",
    "Europe/Minsk": "минск",
    "Europe/Moscow": "moskva, st petersburg, kazan, nizhny novgorod, москва, санкт петербург",
    "Europe/Paris": "lyon, marseille, toulouse, bordeaux, lille, strasbourg, nantes",
    "Europe/Prague": "czechia, praha, brno",
    "Europe/Rome": "italia, roma, milan, milano, naples, napoli, turin, torino, florence, firenze, venice, bologna",
    "Europe/Stockholm": "gothenburg, goteborg, malmo",
    "Europe/Vienna": "wien, graz, salzburg",
    "Europe/Warsaw": "polska, warszawa, krakow, wrocław, wroclaw, gdansk, poznan",
    "Europe/Zurich": "geneva, geneve, basel, bern, lausanne",
    "Pacific/Auckland": "new zealand, nz, wellington, christchurch",
    "Pacific/Honolulu": "hawaii",
}

# People write EST all year round, so an abbreviation means a place with its clock changes.
ABBREVIATIONS = {
    "UTC": "utc gmt zulu",
    "Africa/Johannesburg": "sast",
    "Africa/Lagos": "WAT",
    "Africa/Maputo": "CAT",
    "Africa/Nairobi": "EAT",
    "America/Anchorage": "akst akdt",
    "America/Chicago": "cst cdt CT",
    "America/Denver": "mst mdt MT",
    "America/Los_Angeles": "pst pdt PT",
    "America/New_York": "est edt ET",
    "America/Sao_Paulo": "BRT",
    "Asia/Hong_Kong": "hkt",
    "Asia/Jakarta": "wib",
    "Asia/Karachi": "pkt",
    "Asia/Kolkata": "ist",
    "Asia/Seoul": "kst",
    "Asia/Singapore": "sgt",
    "Asia/Tokyo": "jst",
    "Australia/Adelaide": "acst acdt",
    "Australia/Perth": "awst",
    "Australia/Sydney": "aest aedt",
    "Europe/Athens": "eet eest",
    "Europe/Berlin": "cet cest",
    "Europe/Lisbon": "WET",
    "Europe/London": "bst",
    "Europe/Moscow": "msk",
    "Pacific/Auckland": "nzst nzdt",
    "Pacific/Honolulu": "hst",
}

US_STATES = "az ca co dc fl ga il la ma md mi mn mo nc nv ny oh or pa tn tx ut wa wi georgia tennessee washington"

# In the tz database, but more likely an ordinary word or another place. Their full IANA names still work.
MISLEADING = """
    wake christmas easter reunion center midway resolute oral virgin georgia cordoba chatham knox norfolk petersburg
"""

# Ordinary words that are one typo away from a place.
LOOKALIKES = """
    adores banding belive calvary columbia darlin denier denser durian faerie fiance francs gambler genera handover
    hangover hungry johnson lineman pairs pajama plague proto recipe recite retina sahara settle surname tirade
"""
