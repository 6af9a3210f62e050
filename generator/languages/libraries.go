package languages

import (
	"github.com/blevesearch/bleve/v2/analysis/lang/ar"
	"github.com/blevesearch/bleve/v2/analysis/lang/bg"
	"github.com/blevesearch/bleve/v2/analysis/lang/ca"
	"github.com/blevesearch/bleve/v2/analysis/lang/cs"
	"github.com/blevesearch/bleve/v2/analysis/lang/da"
	"github.com/blevesearch/bleve/v2/analysis/lang/de"
	"github.com/blevesearch/bleve/v2/analysis/lang/el"
	"github.com/blevesearch/bleve/v2/analysis/lang/es"
	"github.com/blevesearch/bleve/v2/analysis/lang/fa"
	"github.com/blevesearch/bleve/v2/analysis/lang/fi"
	"github.com/blevesearch/bleve/v2/analysis/lang/fr"
	"github.com/blevesearch/bleve/v2/analysis/lang/hi"
	"github.com/blevesearch/bleve/v2/analysis/lang/hu"
	"github.com/blevesearch/bleve/v2/analysis/lang/id"
	"github.com/blevesearch/bleve/v2/analysis/lang/it"
	"github.com/blevesearch/bleve/v2/analysis/lang/nl"
	"github.com/blevesearch/bleve/v2/analysis/lang/no"
	"github.com/blevesearch/bleve/v2/analysis/lang/pt"
	"github.com/blevesearch/bleve/v2/analysis/lang/ro"
	"github.com/blevesearch/bleve/v2/analysis/lang/ru"
	"github.com/blevesearch/bleve/v2/analysis/lang/sv"
	"github.com/blevesearch/bleve/v2/analysis/lang/tr"
	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/arabic"
	"github.com/blevesearch/snowballstem/danish"
	"github.com/blevesearch/snowballstem/dutch"
	"github.com/blevesearch/snowballstem/finnish"
	"github.com/blevesearch/snowballstem/french"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/hungarian"
	"github.com/blevesearch/snowballstem/italian"
	"github.com/blevesearch/snowballstem/norwegian"
	"github.com/blevesearch/snowballstem/portuguese"
	"github.com/blevesearch/snowballstem/romanian"
	"github.com/blevesearch/snowballstem/russian"
	"github.com/blevesearch/snowballstem/spanish"
	"github.com/blevesearch/snowballstem/swedish"
	"github.com/blevesearch/snowballstem/turkish"
	"github.com/zoomio/stopwords"
)

// stopLists has a word or more to a line, and comments after | or #. Bleve's Polish package would add 2 MB to pcgen,
// and its Croatian one 3 ms to each start, so languages.yaml has the small words of those two.
func stopLists() map[string][]byte {
	return map[string][]byte{
		"ar": ar.ArabicStopWords, "bg": bg.BulgarianStopWords, "ca": ca.CatalanStopWords, "cs": cs.CzechStopWords,
		"da": da.DanishStopWords, "de": de.GermanStopWords, "el": el.GreekStopWords, "es": es.SpanishStopWords,
		"fa": fa.PersianStopWords, "fi": fi.FinnishStopWords, "fr": fr.FrenchStopWords, "hi": hi.HindiStopWords,
		"hu": hu.HungarianStopWords, "id": id.IndonesianStopWords, "it": it.ItalianStopWords,
		"nl": nl.DutchStopWords, "no": no.NorwegianStopWords, "pt": pt.PortugueseStopWords, "ro": ro.RomanianStopWords,
		"ru": ru.RussianStopWords, "sv": sv.SwedishStopWords, "tr": tr.TurkishStopWords,
		"he": []byte(stopwords.StopWordsHe), "ja": []byte(stopwords.StopWordsJa), "ko": []byte(stopwords.StopWordsKo),
		"zh": []byte(stopwords.StopWordsZh),
	}
}

// suffixTables are those of each Snowball stemmer's tables that hold endings. The others hold letters and prefixes.
func suffixTables() map[string][][]*snowballstem.Among {
	return map[string][][]*snowballstem.Among{
		"ar": {arabic.A_10, arabic.A_13, arabic.A_15, arabic.A_18, arabic.A_19},
		"da": {danish.A_0},
		"de": {german.A_1, german.A_2, german.A_4},
		"es": {spanish.A_6, spanish.A_8, spanish.A_9},
		"fi": {finnish.A_0, finnish.A_4, finnish.A_6, finnish.A_8},
		"fr": {french.A_4, french.A_5, french.A_6, french.A_7},
		"hu": {hungarian.A_4, hungarian.A_8, hungarian.A_10},
		"it": {italian.A_6, italian.A_7},
		"nl": {dutch.A_3, dutch.A_4},
		"no": {norwegian.A_0},
		"pt": {portuguese.A_5, portuguese.A_6, portuguese.A_7},
		"ro": {romanian.A_1, romanian.A_4, romanian.A_5},
		"ru": {russian.A_1, russian.A_4, russian.A_5},
		"sv": {swedish.A_0},
		"tr": {
			turkish.A_0, turkish.A_1, turkish.A_2, turkish.A_3, turkish.A_5, turkish.A_6, turkish.A_7, turkish.A_8, turkish.A_9,
			turkish.A_12, turkish.A_13, turkish.A_14, turkish.A_16, turkish.A_18, turkish.A_20, turkish.A_22,
		},
	}
}
