# What the libraries lack. Lists are words with spaces between them, and "-" is the empty ending.
# A new language needs an item here, and one in testdata/vectors/languages.json.
#
#   script    Latin unless given. Of several languages that fit equally well, the first ones here are taken.
#   accents   Each letter beyond the script's common ones, followed by how it is typed without its accent.
#   chat      Assent, thanks, requests and other words that name no subject.
#   steering  Words that steer a conversation, whatever it is about, each in one form. They can add to a match, and never make one.
#   subjects  Words of the library's stop list that do name one.
#   endings   The inflections in which entries are written, the commonest first. A query asks for these.
#   derived   The endings of related verbs and nouns, which are asked for on a word's shortest stem only.
#   typed     Further endings that a prompt's word may have. The stemmer's tables add to them.
#   prefixes  What may be joined to the front of a word.
#   changes   A pattern in a stem and what it may become, as PATTERN>TEXT.
#   never     Matches PREFIX<STEM>ENDING where that cannot be a word.
#   misspelt  Matches a stem whose accents were guessed where none can stand.
#   stacked   A word may have several endings.

# Small words of these languages that an English prompt may hold too. They do not show a prompt's language.
english: >-
  a ab accord ad adj af ah ai al ale algo all also alt am ami an ano ans ante are as at ate attends aur aura aux av az bar bare be bem ben bi bin bio bir
  biz boa bom by ca cal care cat ce cel che chi chose ci cite co col com come comment con continue cos cu cz dal dan dat de deg del dell dem den det di
  die dies dig dime din dir dis do doe dog door dos du ea ed eg eh el em en encore end er era eras es est et etc even fa face far fare favor fi for
  fort fra fur ga gang ge go ha had hai hal halo ham han has hat have hay he hem her hi ho i ia id ii ik ill im in ind ini inn ins io is jar je jen jest jo
  kan ko lag las later leg legal li lo lor ma mac mag mai mal man mar mas mate me med meg meme men merge met mi min mine mint mir mis mit mitt mod mon most
  mu multi my na nada nah nam nas ne neg nic no non nos num ny o ob od of oh ok om on once op ora os oss over pa par para pas pe per perfect plus po pod poi
  pot pour pred pres pri pro proc proto pure qual que ra re ret rob sa sag sale sam sans se sea seg segue sem sen ser serve ses si sia sie sig sim sin sine
  sip sit so soc sol solo son sons su sub sue super svp ta tack take tal tale tan tau te tee ten ti tie til till tim to todo toe tom ton top tot ty uc ud um
  un under uno us usa ut va vale van var vars vc ve vent ver vi vice vid vis visa volt von want war was wat we wer will wo ya ye yeh yo za

languages:
  - code: es
    accents: áa ée íi óo úu ñn
    chat: >-
      vale dale venga claro bueno buena bien perfecto genial listo correcto exacto acuerdo gracias muchas hola favor porfa sigue seguí siga sigamos seguir
      continúa continuar continuemos adelante procede hazlo haz hacer hace hago hacemos hecho puedes puede puedo podemos podrías quiero necesito debo
      debería hay ahora luego después así aquí ahí entonces cómo cuál cuáles cuándo dónde cuánto cuántos quién pues igual mejor mismo solo sólo aún todavía
      vez nuevo intenta inténtalo arregla arréglalo añade añadir agrega agregar agrego mira dime muestra muéstrame explica explícame parece creo pasa
      funciona sirve espera deja déjalo olvídalo cosa cosas vamos va ver usa usar usamos uso ser cada toda todas siempre nunca entiendo entendido gusta
      ayuda ayúdame enseña enséñame
    steering: >-
      opción primero segundo tercero último anterior siguiente paso cambio cambiar error problema fallo archivo código línea prueba probar ejecutar deshacer
      deshaz revertir quitar borrar empezar terminar parar simple sencillo corto rápido mal resumen resumir idea plan ejemplo respuesta pregunta resto parte
      dos tres elegir elige prefiero revisar comprobar verdad seguro cierto falla escribir escribo mantener mantenlo sentido
    subjects: estado estados
    endings: "- s es a as o os e"
    derived: ar an ado ados ada adas ación aciones ión iones er ir en ido idos ida amos ando amiento
    typed: arlo arla arlos arlas erlo irlo
    changes: ue(?=[^aeiou]+$)>o o(?=[^aeiou]+$)>ue ie(?=[^aeiou]+$)>e z$>c
    misspelt: "[áéíóú].*[áéíóú]|ñ[^aeiou]|(^|[^aeiou])ñ"
    never: "[^aeiouáéíóú]>s$|s>.?s$"
  - code: pt
    accents: áa ée íi óo úu ãa çc êe õo ôo âa àa
    chat: >-
      sim tá beleza blz certo claro bom boa bem ótimo perfeito pronto legal valeu obrigado obrigada olá oi favor continua continue continuar segue siga
      seguir prossiga frente pode podes posso podemos poderia quero preciso devo deve manda vai vamos faz faça fazer faço feito agora então aqui aí assim
      onde porque porquê quê quais quanto quantos tudo todo todos toda todas nada algo ainda vez novo tenta tente corrige corrija adiciona adicione
      adicionar olha veja ver mostra mostre explica explique parece acho acontece funciona espera deixa esquece coisa pra pro vc usa usar usamos uso ser
      estar ter sobre cada sempre nunca antes melhor entendi ficou uns umas neste nesse nessa desse disso ajuda ajudou gente
    steering: >-
      opção primeiro segundo terceiro último anterior próximo passo mudança mudar alteração erro problema falha arquivo código linha rodar executar desfazer
      desfaz reverter remover apagar começar terminar parar simples curto rápido errado resumo resumir ideia plano exemplo resposta pergunta resto parte
      dois três escolher prefiro revisar verificar verdade certeza escrever manter sentido
    endings: "- s es a as o os e"
    derived: ar am ado ados ada adas ação ações ão ões er ir em ido idos ida amos ando amento ção ções
    changes: l$>i i$>l m$>n n$>m
    misspelt: "[áéíóúâêô].*[áéíóúâêô]|ç[^aou]|^ç|à|[ãõ][^oe]|[âô][^nm]"
    never: "[^aeiounáéíóúã]>s$|s>.?s$"
  - code: de
    accents: äa öo üu äae öoe üue ßss
    chat: >-
      ja jo jep nein nee gut genau klar gerne gern danke dank vielen bitte hallo super prima perfekt passt stimmt richtig ordnung einverstanden fertig mach
      mache macht gemacht tu tun los leg fahr fahre fort weitermachen kannst könntest möchte brauche brauchen müssen sollen darf warum wieso weshalb wann
      wer wohin woher welchen wofür mal nochmal einfach schon eigentlich vielleicht wirklich gerade immer nie mehr ganz erst neu neue neuen neues beim ans
      gibt geht kommt sieht klingt schau zeig zeige sag erklär erkläre versuch versuche probier füge füg hinzu hinzufügen behebe lass warte vergiss egal
      funktioniert passiert nutze nutzen benutze benutzen verwende verwenden wurde wurden hast dafür davon darauf dass verstanden leider hilf hilft helfen
      geholfen
    steering: >-
      option variante erste zweite dritte letzte vorige nächste schritt änderung ändern fehler problem datei code zeile ausführen führe rückgängig zurück
      entfernen löschen anfangen fang starten stopp halt einfacher kurz kürzer schnell falsch besser zusammenfassung zusammen fass idee plan vorschlag
      beispiel antwort frage rest teil zwei drei beide nimm nehmen lieber prüfen sicher schreiben behalten sinn klappt
    endings: "- e en s n t er es"
    derived: ung ungen et te ten ern
    typed: st test
    prefixes: ge
    changes: ä(?=u?[^aeiou]+$)>a a(?=u?[^aeiou]+$)>ä ü(?=[^aeiou]+$)>u u(?=[^aeiou]+$)>ü ier$>ation ation$>ier ö(?=[^aeiou]+$)>o o(?=[^aeiou]+$)>ö
    misspelt: "[äöü]e|[äöü].*[äöü]|üng|[ae]ü"
    never: "^ge<.*>(?!t$|en$)|^ge<(be|ver|er|ent|ge)|[^elr]>n$|e>e"
  - code: fr
    accents: ée èe êe àa çc ôo îi âa ûu ùu ïi ëe œoe
    chat: >-
      oui ouais non accord bien bon bonne très parfait génial nickel super merci beaucoup bonjour salut plaît stp svp vas va allez allons continue continuer
      continuez poursuis fais fait faire faites peux peut pouvez pourrais veux voudrais dois doit faut besoin ça comment pourquoi quand où quoi combien
      maintenant alors donc puis ensuite encore aussi déjà juste plus moins tout tous toute toutes rien si comme là voilà chaque toujours jamais avant après
      être avoir autre nouveau nouvelle essaie essaye réessaie corrige ajoute ajouter regarde montre dis explique semble pense marche fonctionne passe
      attends laisse tomber oublie chose utilise utiliser utilisons compris exactement plutôt aide aider aidé
    steering: >-
      option premier première deuxième second troisième dernier précédent suivant suite étape changement changer modification erreur problème fichier code
      ligne lancer relancer exécuter annuler retirer supprimer commencer finir terminer arrêter simple court vite rapide faux mieux résumé résumer idée plan
      proposition exemple réponse question reste partie deux trois prends choisir préfère vérifier sûr vrai écrire garder sens
    endings: "- s e es"
    derived: er é és ée ées ent ez ation ations ement ements ir it is ons ion ions age
    prefixes: l' d'
    changes: al$>aux au$>aux è(?=[^aeiou]+$)>e y$>i oi$>oy
    misspelt: "ç[^aou]|[àùëïû]|[èê]...|[éèê](n[^aeiou]|[rs][^aeiou]|r$)|[âîô][^tlcnm]"
    never: "'<[^aeiouhéèêâîô]|'<.*>(ez|ons|é.*)$|[sx]>s$|e>[eé]"
  - code: it
    accents: àa èe ée ìi òo ùu
    chat: >-
      sì va bene benissimo certo esatto giusto perfetto ottimo accordo grazie mille ciao favore vai avanti continua continuare procedi prosegui pure fallo
      fa fare fatto puoi può posso possiamo potresti voglio vorrei devo deve bisogna serve ora adesso allora poi quindi così qui cosa quando quali ancora
      già solo tutte niente ogni sempre mai prima dopo senza molto meglio nuovo nuova essere avere riprova correggi aggiungi aggiungere aggiungo guarda
      mostra mostrami dimmi spiega spiegami sembra penso funziona succede aspetta lascia perdere usa usare usiamo uso viene vengono capito d aiuta aiutami
      fammi
    steering: >-
      opzione primo secondo terzo ultimo precedente prossimo passo modifica cambiare errore problema file codice riga eseguire lanciare annullare togliere
      rimuovere iniziare finire fermati semplice breve veloce sbagliato riassunto riassumi idea piano proposta esempio risposta domanda resto parte due tre
      scegli preferisco controllare sicuro vero scrivere tieni senso
    endings: "- o i a e"
    derived: are ano ato ati ata ate azione azioni ione ioni ere ire ono ito iti iamo amento
    prefixes: l' dell' un' all' nell'
    changes: (?<=[cg])$>h (?<=[cg])h$>
    misspelt: "[àèéìòù]."
    never: "'<[^aeiouh]|'<.*>..|[aeou]>."
  - code: nl
    accents: ëe ïi ée
    chat: >-
      nee jawel goed prima top mooi klopt precies akkoord oké graag bedankt dank dankjewel alsjeblieft aub hoi hallo ga gaan gaat verder doorgaan gang doe
      doet gedaan maak maken kun kunt zullen moeten mag wilt nodig waarom wanneer waar welke welk even gewoon eigenlijk misschien echt weer opnieuw nieuw
      nieuwe nooit elke alle alleen jij wij we ons onze hebt probeer voeg toe toevoegen kijk laat zien zeg leg lijkt ziet klinkt denk werkt gebeurt wacht
      gebruik gebruiken klaar helaas helpt helpen geholpen
    steering: >-
      optie eerste tweede derde laatste vorige volgende stap wijziging wijzigen fout probleem bestand code regel draaien uitvoeren ongedaan terug
      verwijderen beginnen stoppen simpel kort snel verkeerd beter samenvatting samen vat idee plan voorstel voorbeeld antwoord vraag rest deel twee drie
      neem kies liever controleren zeker schrijven houden
    endings: "- en s e t d 's"
    derived: de den ing ingen er
    prefixes: ge
    changes: >-
      ([aeou])\1([^aeiou])$>$1$2 (?<=[^aeiou])([aeou])([^aeiou])$>$1$1$2 (?<=[^aeiou][aeiou])([^aeiou])$>$1$1 ([^aeiou])\1$>$1 ee?r$>atie ati$>er
      heid$>heden heden$>heid
    misspelt: "é|(^|[^aeiou])[ëï]"
    never: "^ge<.*>(?![dt]$)|^ge<(be|ver|ont|ge)|[^aiouy]>'|e>e"
  - code: tr
    accents: şs çc ğg üu öo ıi
    chat: >-
      evet hayır tamam tamamdır peki olur güzel iyi harika süper doğru aynen teşekkürler teşekkür ederim sağol lütfen merhaba selam devam et edelim edin
      edebilirsin yap yapalım yapın yapar yaparım yapabilir misin mısın musun müsün miyim mi hadi haydi şimdi sonra önce tekrar yeniden yeni dene düzelt
      ekle eklerim eklemek bak göster söyle anlat açıkla istiyorum lazım gerek gerekiyor yok kaç nedir neler çalışıyor çalışmıyor bekle boşver kullan
      kullanıyoruz anladım zaman asla görünüyor olacak yardım
    steering: >-
      seçenek ilk birinci ikinci üçüncü son önceki sonraki adım değişiklik değiştir hata sorun dosya kod satır çalıştır geri al sil kaldır başla bitir dur
      basit kısa hızlı yanlış özet özetle fikir plan öneri örnek cevap soru kalan seç emin yaz tut
    endings: >-
      - lar ler ı i u ü ları leri sı si su sü yı yi yu yü da de ta te ın in un ün nın nin nun nün a e ya ye dan den tan ten ını ini unu ünü larını lerini
      larda lerde ların lerin ında inde unda ünde
    derived: ma me mak mek ır ir ur ür ılır ilir nır nir 'ı 'i 'u 'yı 'yi 'da 'de 'ta 'te 'a 'e 'ın 'in
    typed: ıyor iyor uyor üyor yor acak ecek abilir ebilir malı meli alım elim arım erim ırım irim ken la le yla yle ki
    changes: k$>ğ ğ$>k p$>b b$>p ^i(?!\u0307)>i̇ ^i\u0307>i
    never: >-
      [aıou][^aeıioöuü]*>[^aeıioöuü]*[eiü]|[eiöü][^aeıioöuü]*>[^aeıioöuü]*[aıu]|[aeıi][^aeıioöuü]*>[^aeıioöuü]*[uü]|[oöuü][^aeıioöuü]*>[^aeıioöuü]*[ıi]|[aeıioöuü]>'?[aeıiuüt]|[^aeıioöuü]>'?[syn]|[^çfhkpsştaeıioöuü]>'?t|[çfhkpsşt]>'?d|[ğb]>(?![aeıiuü])
    stacked: true
  - code: pl
    accents: łl ąa ęe óo śs żz ćc ńn źz
    chat: >-
      tak nie dobrze dobra jasne super świetnie okej zgoda dokładnie dzięki dziękuję proszę cześć kontynuuj dalej działaj rób zrób zrobić możesz mogę można
      może chcę muszę trzeba jak jaki jaka jakie jakiego dlaczego czemu kiedy gdzie co kto który która które czy ile a i w z o u na do od po za ze we przy
      przez przed dla bez pod nad ale lub albo oraz że żeby aby bo jeśli gdy to ten ta te tego tej tym tych tu tutaj tam się jest są był była było być
      będzie ma mam mamy ja ty mi mnie my nam nas nasz go jego jej ich już jeszcze teraz potem tylko też także bardzo więc raz wszystko wszystkie nic coś
      każdy zawsze nigdy nowy nową nowe spróbuj ponownie popraw napraw dodaj dodać pokaż powiedz wyjaśnij wygląda działa czekaj zostaw użyj używać używamy
      poproszę pomóż pomogło jako
    steering: >-
      opcja pierwszy drugi druga trzeci ostatni poprzedni następny krok zmiana zmień błąd problem plik kod linia uruchom cofnij usuń zacznij skończ stop
      prosto prościej krótko szybko źle lepiej podsumuj pomysł plan przykład odpowiedź pytanie reszta część dwa trzy weź wybierz wolę sprawdź pewno napisz
    endings: "- a y i e ę u ów ie ach ami om em ą o ia iu"
    derived: ać ić yć uje ujemy amy anie ania enie enia ować owanie owania ane one acja acje
    typed: uj aj ego ej ych ym owi ają ują acja acji ację acje
    changes: ó(?=[^aeiouy]+$)>o (?<=[^aeiouy])ek$>k (?<=[^aeiouy])k$>ek ść$>śc śc$>ść ń$>ni
  - code: id
    chat: >-
      ya iya oke sip baik bagus mantap benar betul setuju terima kasih makasih tolong mohon silakan halo lanjut lanjutkan teruskan terus coba ulangi
      kerjakan lakukan perbaiki tambah tambahkan lihat tunjukkan jelaskan gimana nggak gak udah aja deh sih nih yuk ayo cara perlu baru pakai gunakan untuk
      bantu membantu
    steering: >-
      opsi pilihan pertama kedua ketiga terakhir berikutnya langkah perubahan ubah kesalahan masalah berkas kode baris jalankan batalkan hapus mulai selesai
      berhenti sederhana singkat cepat salah ringkas ide rencana contoh jawaban pertanyaan sisa bagian pilih periksa yakin tulis
    endings: "- nya kan an i"
    typed: lah kah
    prefixes: di me meng mem men ber pe peng ter
    changes: ^ny>s
    never: "^(meng|peng)<[^aeioughk]|^mem<[^bpf]|^men<[^cdjt]|^me<[^lmnrwy]|^pe.*>(?!an$)|^(di|me|ber|ter).*>(nya|an)$"
  - code: vi
    accents: ă â đ ê ô ơ ư à á ả ã ạ ấ ầ ậ ẩ ắ ặ ế ề ể ệ ì í ị ọ ỏ ố ồ ổ ộ ỗ ớ ờ ở ợ ù ú ủ ụ ứ ừ ử ữ ự ý
    chat: >-
      vâng dạ ừ được rồi đúng tốt ổn đồng ý cảm cám ơn vui lòng hãy xin chào tiếp tục đi làm nhé nha ạ à nhỉ không có là của và hoặc nhưng thì mà với cho để
      trong trên ở từ khi nếu vì tại sao thế nào gì đâu bao nhiêu này đó kia vậy các những một mọi tôi mình bạn chúng ta nó đã đang sẽ bị phải cần nên muốn
      thể giúp thử lại sửa thêm xem bây giờ cũng rất chỉ vẫn chưa mới như về vào ra cái cách trước sau luôn dùng duoc roi tiep tuc khong nhe cứ thôi đừng
      nữa
  - code: sv
    accents: åa äa öo
    chat: >-
      ja japp nej okej bra fint toppen perfekt precis visst absolut tack snälla hej fortsätt kör gör göra gjort vill ska måste behöver borde får nu igen
      bara också redan kanske alltid aldrig innan ny nytt nya försök prova fixa lägg lägga lägger visa säg förklara ser låter verkar funkar fungerar händer
      vänta använd använda använder finns vidare gärna helst tyvärr hjälp hjälper hjälpte
    steering: >-
      alternativ första andra tredje sista förra nästa steg ändring ändra fel problem fil kod rad ångra bort börja sluta stopp enkel kort snabb bättre
      sammanfatta idé plan förslag exempel svar fråga resten del två tre ta välj kolla säker skriv
    endings: "- en et er ar or a e n t na erna arna orna an s"
    derived: as ad at ade ning ningen ing ingen ingar
    never: "[^aeiouyåäö]>(n|na)$|[aeo]>[aeo]"
  - code: da
    accents: åa øo æae åaa øoe
    chat: >-
      ja jep nej godt fint super perfekt præcis tak venligst hej fortsæt kør gør gøre gjort lav videre bare kan må behøver hvordan hvorfor hvornår hvilken
      hvilke igen allerede måske altid aldrig før ny nyt nye prøv ret tilføj tilføje tilføjer vis sig forklar ser lyder virker sker vent brug bruge gerne så
      helst desværre hjælp hjælper hjalp
    steering: >-
      mulighed første anden tredje sidste forrige næste trin ændring ændre fejl problem fil kode linje fortryd fjern begynd stop enkel kort hurtig bedre
      opsummer idé plan forslag eksempel svar spørgsmål resten del tre tag vælg tjek sikker skriv
    endings: "- en et er e erne ene n t r ne s"
    derived: es ede ning ningen ing ingen inger
    changes: ([^aeiouy])\1$>$1 (?<=[^aeiou][aeiouy])([klmnpst])$>$1$1
    never: "[^aeiouyåæø]>[nr]$|[^r]>ne$|e>e"
    typed: else elsen elser
  - code: "no"
    accents: åa øo æae åaa øoe
    chat: >-
      ja jepp nei greit bra fint flott supert perfekt akkurat takk vennligst hei fortsett kjør gjør gjøre gjort lag videre må trenger bør igjen allerede
      kanskje alltid aldri ny nytt nye prøv fiks legg legge legger vis forklar ser høres virker fungerer skjer vent bruk bruke gjerne helst dessverre hjelp
      hjelper hjalp
    steering: >-
      alternativ første andre tredje siste forrige neste steg endring endre feil problem fil kode linje angre fjern begynn stopp enkel kort rask bedre
      oppsummer idé plan forslag eksempel svar spørsmål resten del tre ta velg sjekk sikker skriv
    endings: "- en et er e ene a n t r ne s"
    derived: es te ning ningen ing ingen inger
    changes: ([^aeiouy])\1$>$1 (?<=[^aeiou][aeiouy])m$>mm
    never: "[^aeiouyåæø]>[nr]$|[^r]>ne$|e>[ae]"
    typed: else elsen elser
  - code: fi
    accents: äa öo
    chat: >-
      kyllä joo juu selvä hyvä hyvältä hienoa loistavaa sopii kiitos kiitti hei moi jatka jatketaan vaan vain tee tehdä teen voitko voit voin voi haluan
      pitää täytyy miten kuinka milloin uudelleen uudestaan vielä jo aina koskaan uusi uuden yritä kokeile korjaa lisää lisätä lisään näytä kerro selitä
      näyttää toimii odota käytä käytetään eteenpäin entä mieluummin auta auttanut
    steering: >-
      vaihtoehto ensimmäinen toinen kolmas viimeinen edellinen seuraava vaihe muutos muutokset muuta virhe ongelma tiedosto koodi rivi aja peru poista
      aloita lopeta lyhyt väärin parempi idea suunnitelma esimerkki vastaus kysymys ota valitse tarkista varma kirjoita
    endings: "- t n a ä ssa ssä sta stä lle lla llä ja jä ta tä i it in en ia iä issa issä iden an än"
    derived: aan ään taan tään us ys minen
    changes: >-
      ([kpt])\1(?=[aeiouyäö]$)>$1 (?<=[aeiouyäölnr])([kpt])(?=[aeiouyäö]$)>$1$1 nn(?=[aeiouyäö]$)>nt nt(?=[aeiouyäö]$)>nn s$>kse kse$>s s$>de de$>s
    never: "[aou][^äöy]*>.*[äy]|<[^aou]*>.*[au]|[^aeiouyäö]>[^aeiouyäö]|i>i"
    stacked: true
  - code: ro
    accents: ăa șs țt îi âa şs ţt
    chat: >-
      da bine sigur perfect super corect mulțumesc mersi rog salut continuă mergi departe fă poți pot vreau trebuie încearcă repară adaugă adaug arată explică
      merge funcționează așteaptă folosim nou nouă și
    endings: "- a ă e i ul ului ele ile ii uri urile ea elor ilor"
    derived: are area ări ările ează ăm at ate
  - code: cs
    accents: áa íi ée ěe ýy řr čc šs žz ůu úu ňn ťt ďd
    chat: >-
      ano jo ne dobře jasně super výborně díky děkuji prosím ahoj pokračuj dál udělej udělat můžeš můžu chci musím potřebuji jaký jaká jaké kdy teď znovu vždy
      nikdy zkus oprav přidej přidat přidám ukaž vysvětli vypadá funguje počkej používáme
    subjects: článku články zprávy téma strana tipy
    endings: "- a y e u i í ů ě ou em ech ích ách ám ami o"
    derived: at it ovat uje ují ujeme ání ení ování
    typed: uj ej ého ých ým ové ý á é
  - code: hu
    accents: áa ée íi óo öo őo úu üu űu
    chat: >-
      igen jó rendben oké persze szuper köszönöm köszi kérlek szia folytasd tovább mehet csináld tudsz tudok szeretnék hol próbáld újra javítsd adj hozzá mutasd
      magyarázd működik várj
    endings: "- t k ok ek at et ot a e ja je ban ben ba be ra re nak nek hoz hez kat ket okat eket ból ből"
    derived: ás és ni unk ünk juk jük
    changes: a$>á e$>é á$>a é$>e
    never: "[aáoóuú][^aáeéoóöőuúüű]*>.*[eéüő]|<[^aáoóuú]*>.*[aáoóu]|[aáeéiíoóöőuúüű]>[aáeéouü]"
    stacked: true
  - code: ca
    accents: àa èe ée íi òo óo úu çc ïi
    chat: sí acord bé perfecte gràcies sisplau hola continua segueix endavant fes pots puc vull cal ara torna afegeix mostra explica funciona
    endings: "- s a es e os"
    derived: ar en at ats ada ades ació acions ió ions
    prefixes: l' d'
    never: "'<[^aeiouhàèéíòóú]"
  - code: hr
    accents: čc ćc šs žz đd
    chat: >-
      da i a ali ili u na s sa za od do po iz je su sam si smo se biti bio to ovo taj ovaj što kako koji koja koje li ako jer ja ti mi on ona već još samo sve
      ne dobro može redu super hvala molim bok nastavi dalje napravi možeš mogu želim treba zašto gdje kada sada opet pokušaj popravi dodaj pokaži objasni radi
    endings: "- a e i u om ima ama o ovi ove"
    derived: ati iti anje anja amo
  # Hindi as it is typed on a Latin keyboard.
  - code: hi-Latn
    chat: >-
      haan han ji nahi nahin theek thik accha acha achha sahi bilkul shukriya dhanyavad kripya aage badho badhao chalo karo kar kare karein karna karu karun karte
      kiya karke do dijiye hai hain ho hoga hota tha raha rahi rahe gaya ka ki ke ko se mein par aur ya ye yeh wo woh isko isse iska kya kyu kyun kaise kab kahan
      kaun mujhe hum aap tum ab abhi phir bhi toh sab kuch ek liye chahiye sakte batao dikhao dekho bhai yaar

  - code: ru
    script: Cyrillic
    accents: ёе ы э ъ
    chat: >-
      ага угу ок окей ладно давай давайте отлично супер класс верно точно правильно понятно понял согласен годится пойдёт норм нормально готово спасибо
      благодарю пожалуйста привет продолжай продолжайте продолжим продолжить дальше вперёд поехали делай сделай сделать делать действуй можешь могу можем
      хочу нужно нужен нужна должен почему сколько какие какое каком какую который которые это этим этих ещё всё просто снова заново пока новый новую новое
      новые попробуй исправь поправь почини добавь добавить посмотри покажи скажи объясни выглядит думаю работает происходит подожди забудь оставь используй
      использовать используем наш наши нам каждый помоги помогло помогает
    steering: >-
      вариант первый второй третий последний предыдущий следующий шаг изменение изменить поменять ошибка проблема файл код строка запустить откатить
      отменить вернуть верни убрать убери удалить начать начинай закончить стоп остановись проще коротко короче быстро неправильно итог идея план
      предложение пример ответ вопрос остальное часть оба бери возьми выбери проверить уверен написать напиши
    endings: "- а ы и у е ов я ю ом ой ей й ь ами ах ам ем ями ях ям о"
    derived: ать ить ает ают аем ит ят ение ения ание ания ка ки ку ый ые ых ая овать уем ация ации
    typed: ается аются ится ятся ется ются аться иться уется уются ай ация ации ацию аций
    changes: (?<=[^аеиоуыяю])[ое]к$>к (?<=[^аеиоуыяю])к$>ок ё>е
    never: "[аеиоуыяю]>([аыуоь]|ит|ят|ени|к)|[^аеиоуыяю]>й|[гкхжчшщ]>[ыяю]|[бвгдзкмпсфхц]>(ь|ей|ю|ем|я[мх]?и?)$"
  - code: uk
    script: Cyrillic
    accents: і ї є ґ
    chat: >-
      так ні добре гаразд ок окей звісно чудово супер згоден дякую будь ласка привіт продовжуй продовжуйте далі давай роби зроби зробити можеш можу можна
      хочу треба потрібно як який яка які чому коли де що хто скільки чи і й та а але або в у на з із до від для по за про при без під над перед після не це
      цей ця ці цього той тут там я ти ми ви він вона воно вони мені нам наш його її їх є був була було бути буде вже ще зараз тепер потім тільки лише теж
      також дуже все всі щоб якщо бо завжди ніколи знову раз новий нову спробуй виправ додай додати покажи поясни виглядає працює зачекай використовуємо
      допоможи допомогло
    steering: >-
      варіант перший другий третій останній попередній наступний крок зміна змінити помилка проблема файл код рядок запустити скасуй відкоти прибери видали
      почни стоп простіше коротко швидко краще підсумок ідея план приклад відповідь питання решта обери перевір впевнений напиши
    endings: "- а и і у ів я ю ї ом ою ей й ь ами ах ам ями ях е о"
    derived: ати ити ає ають аємо ення ання ування увати уємо ація
    typed: ється ються ій ого ий их ація ації ацію
    never: "[аеиоуіяю]>[аиуоьі]|[^аеиоуіяю]>[йї]"
    changes: іст$>ост ост$>іст
  - code: bg
    script: Cyrillic
    accents: ъ
    chat: добре супер благодаря моля здравей продължи продължавай давай направи можеш мога искам опитай пак поправи добави добавя покажи обясни работи
    endings: "- а и та те ът то я е о ата ите ове"
    derived: ане ането ваме ва ват
  - code: el
    script: Greek
    accents: άα έε ήη ίι όο ύυ ώω
    chat: >-
      ναι όχι εντάξει ωραία καλά τέλεια ευχαριστώ παρακαλώ γεια συνέχισε προχώρα κάνε κάνω μπορείς μπορώ θέλω πρέπει πώς γιατί πότε πού τι τώρα ξανά δοκίμασε
      δείξε είναι από ένα μια της τους στα αυτό
    endings: "- ο ος ου α ας ες η ης ων οι ους ι εις"
    derived: ει ουμε ουν ω
  - code: ar
    script: Arabic
    accents: أا إا آا ةه ىي ي ك
    chat: >-
      نعم أجل ايوه حسنا طيب تمام ممتاز جيد صحيح موافق أوكي شكرا جزيلا فضلك رجاء أرجو لو سمحت مرحبا تابع استمر أكمل كمل واصل هيا يلا افعل قم نفذ يمكن يمكنك
      يمكنني أريد يجب أحتاج كيف لماذا ليش متى أين ماذا هل كم مرة أخرى جديد جديدة حاول جرب أصلح أضف أضيف إضافة أرني اشرح يبدو يعمل انتظر نستخدم استخدم دائما
      أبدا فقط أنا نحن لي لنا ساعدني يساعد
    steering: >-
      خيار أول ثاني ثالث أخير سابق تالي خطوة تغيير تعديل خطأ مشكلة ملف كود سطر شغل تراجع احذف ابدأ توقف بسيط أبسط باختصار أفضل لخص فكرة خطة مثال جواب سؤال
      باقي اختر تحقق متأكد اكتب
    endings: "- ات ة ا ها ه ين ي"
    prefixes: ال لل بال و وال ب ل ك
    changes: ^[أإآ]>ا ^ا(?!ل)>إ ^ا(?!ل)>أ
    never: "ل<.*>(ها|ه|ا)$|ة>.|.<(ال|لل|بال|وال)"
  - code: fa
    script: Arabic
    accents: پ چ ژ گ ک ی آ
    chat: بله آره باشه خوب خوبه عالی عالیه ممنون مرسی لطفا سلام ادامه بده بدهید انجام کن کنم چطور چگونه چرا کجا چی رو الان دوباره اضافه
    endings: "- ها های ی ان ات"
  - code: he
    script: Hebrew
    chat: כן לא בסדר טוב מעולה סבבה אוקיי תודה בבקשה שלום תמשיך המשך קדימה תעשה אפשר רוצה צריך איך למה מתי איפה עכשיו שוב נסה תקן תוסיף
    endings: "- ים ות ה ת"
    prefixes: ה ב ל ו מ ש
    changes: ם$>מ ן$>נ ך$>כ ף$>פ ץ$>צ מ$>ם נ$>ן כ$>ך פ$>ף צ$>ץ
    never: "[םןךףץ]>.|[מנכפצ]>$"
  - code: hi
    script: Devanagari
    chat: >-
      हाँ हां जी ठीक अच्छा बढ़िया सही बिल्कुल धन्यवाद शुक्रिया कृपया नमस्ते आगे बढ़ो बढ़ें बढ़िए जारी रखो रखिए चलो करो करिए कीजिए करूँ करूं दें दीजिए क्या
      क्यों कैसे कब कहाँ कहां मैं मुझे हम हमें हमारे तुम अब सब चाहिए सकती हूँ हूं रही गई गए जाता जाती जाते नया नई नए दोबारा कोशिश जोड़ो जोड़ें बताओ दिखाओ
      देखो समझाओ लगता हमेशा कभी इससे उससे रहने मदद
    steering: >-
      विकल्प पहला दूसरा तीसरा आखिरी पिछला अगला कदम बदलाव बदलो गलती समस्या फ़ाइल फाइल कोड लाइन चलाओ वापस हटाओ शुरू रुको आसान छोटा गलत बेहतर सारांश योजना
      उदाहरण जवाब सवाल बाकी चुनो जाँचो पक्का लिखो
    subjects: वर्ग
    endings: "- ों ें ा े ी ियाँ ियां ियों एँ एं ओं"
    derived: ना ने ता ते ती ो
    typed: िए ूँ ूं ाएँ ाएं ाओं ि
    never: "[ा-ौ]>[ा-ौ]|[^ा-ौ]>[एओ]"
  - code: ko
    script: Hangul
    chat: >-
      넵 넹 아니요 아뇨 좋아요 좋습니다 좋네요 맞아 맞아요 그래요 알겠어 알겠습니다 오케이 고마워 고마워요 감사합니다 감사 안녕 안녕하세요 부탁해 부탁해요 부탁합니다 계속 진행 해 해줘 해봐 줘 주세요 하자 하세요 합시다 그렇게 그대로 이대로 이제 지금 다시 이거 그거 뭐
      뭐야 뭔가요 무엇입니까 어디에 어디서 하나요 해야 돼 돼요 되나요 됐어 안 수 있어 있나요 없어 새 새로 새로운 추가 수정 고쳐 고쳐줘 보여줘 알려줘 설명 사용 항상 싶어 ㅇㅇ ㅇㅋ ㄱㄱ 부탁드려요 부탁드립니다 하지 마 아직 아직도
    steering: >-
      옵션 첫 두 세 번째 마지막 이전 단계 변경 사항 오류 에러 문제 파일 코드 줄 실행 취소 되돌려 되돌려줘 삭제 시작 멈춰 간단히 간단하게 짧게 요약 계획 방법 예시 답 질문 나머지 부분 선택 확인 작성 걸로
    subjects: 시간 시각
    endings: "- 은 는 이 가 을 를 의 에 에서 로 으로 와 과 도 만 에는 들 한다 합니다 하고 할 하기 해야 하지 하는 된다"
    typed: >-
      해 해줘 해요 해주세요 해봐 하자 하세요 하려면 하면 하나요 할까 할까요 했어 하죠 합시다 할게 돼 되나요 되는 됩니다 이야 야 인가요 입니다 입니까 이랑 랑 부터 까지 에서는 들을 들이 들은
  # These two are written without spaces, so a run of their letters is small when it is all made of small words.
  - code: zh
    script: Han
    chat: >-
      好 的 了 吧 吗 呢 啊 呀 嗯 哦 是 对 行 不 请 你 我 这 那 就 再 都 也 很 先 做 改 看 试 来 去 它 把 说 没 继续 谢谢 多谢 感谢 没问题 不错 不用 不对 明白 知道 收到 同意 确认 完成 搞定 麻烦 帮 一下 一次 下一步 现在 算了 你好 辛苦 太 棒 看起来
      执行 重试 解释 第一个 第二个 第三个 方案 选 撤销 总结 简单 一点 停 等 下 给 繼續 謝謝 沒問題 對 請 這樣 嗎 為什麼 這個 開始 確認 要 有 办 还 给 不要 问题 修改
    subjects: 本地 结果
  # The Server takes a run of kana as one word, so a word in katakana is asked for with its particles.
  - code: ja
    script: Han
    chat: 続 続行 進 願 了解 承知 大丈夫 問題 有難 良 次 一度 直 試 見 待 違 分 今 下 全部 説明 最初 最後 案 番目 元 戻 止 簡単 要約 オッケー オーケー 変更 修正 確認
    endings: "- は を が の に で と も には では から する して します"
    prefixes: の は を が に で
    never: "[^ァ-ヿ]>.|.<[^ァ-ヿ]"
