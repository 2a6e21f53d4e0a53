"""The names of the months in the major languages, in the forms that dates use."""

from typing import Final

_LANGUAGES: Final = """
january february march april may june july august september october november december
januar/jänner februar/feber märz/maerz/mrz april mai juni juli august september oktober november
    dezember
janvier février/fevrier mars avril mai juin juillet août/aout septembre octobre novembre
    décembre/decembre
enero febrero marzo abril mayo junio julio agosto septiembre/setiembre octubre noviembre diciembre
janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro
gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre
gener febrer març abril maig juny juliol agost setembre octubre novembre desembre
ianuarie februarie martie aprilie mai iunie iulie august septembrie octombrie noiembrie decembrie
januari februari maart/mrt april mei juni juli augustus september oktober november december
januari februari mars/marts/maret/mac april maj juni juli augusti/agustus/ogos september oktober
    november desember/disember
tammikuuta helmikuuta maaliskuuta huhtikuuta toukokuuta kesäkuuta heinäkuuta elokuuta syyskuuta
    lokakuuta marraskuuta joulukuuta
stycznia/styczeń lutego/luty marca/marzec kwietnia/kwiecień maja czerwca/czerwiec lipca/lipiec
    sierpnia/sierpień września/wrzesień października/październik listopada/listopad
    grudnia/grudzień
ledna/leden února/únor března/březen dubna/duben května/květen června/červen července/červenec
    srpna/srpen září října/říjen listopadu prosince/prosinec
januára februára marca apríla mája júna júla augusta septembra októbra novembra decembra
január február március április május június július augusztus szeptember október november december
ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık
января/январь февраля/февраль марта апреля/апрель мая/май июня/июнь июля/июль августа
    сентября/сентябрь октября/октябрь ноября/ноябрь декабря/декабрь
січня лютого березня квітня травня червня липня серпня вересня жовтня листопада грудня
януари февруари март април май юни юли август септември октомври ноември декември
ιανουαρίου φεβρουαρίου μαρτίου απριλίου μαΐου ιουνίου ιουλίου αυγούστου σεπτεμβρίου οκτωβρίου
    νοεμβρίου δεκεμβρίου
يناير فبراير مارس أبريل/ابريل/إبريل مايو يونيو يوليو أغسطس/اغسطس سبتمبر أكتوبر/اكتوبر نوفمبر ديسمبر
בינואר בפברואר במרץ באפריל במאי ביוני ביולי באוגוסט בספטמבר באוקטובר בנובמבר בדצמבר
जनवरी फ़रवरी/फरवरी मार्च अप्रैल मई जून जुलाई अगस्त सितंबर/सितम्बर अक्टूबर/अक्तूबर नवंबर/नवम्बर
    दिसंबर/दिसम्बर
জানুয়ারি ফেব্রুয়ারি মার্চ এপ্রিল মে জুন জুলাই আগস্ট সেপ্টেম্বর অক্টোবর নভেম্বর ডিসেম্বর
มกราคม กุมภาพันธ์ มีนาคม เมษายน พฤษภาคม มิถุนายน กรกฎาคม สิงหาคม กันยายน ตุลาคม พฤศจิกายน ธันวาคม
"""
_LAST_LATIN_OR_CYRILLIC: Final = "\u052f"


def _numbers() -> dict[str, int]:
    """The first three or four letters stand for a name, unless two months share them."""
    names: dict[str, int] = {}
    short: dict[str, int] = {}
    for index, forms in enumerate(_LANGUAGES.split()):
        month = index % 12 + 1
        for name in forms.split("/"):
            names[name] = month
            if name[0] <= _LAST_LATIN_OR_CYRILLIC and not name.endswith("kuuta"):
                for start in (name[:3], name[:4]):
                    short[start] = month if short.get(start, month) == month else 0
    return {name: month for name, month in (short | names).items() if month}


MONTHS: Final = _numbers()
