// How much an English word tells of a prompt's subject.

import { stemsOf } from "./word-forms.ts";

const grammarWords =
  "about above after again against all also am an and another any are as at back be because been before being below " +
  "between both but by can cannot could did do does doing down during each even ever every few first for from get go " +
  "goes had has have having he her here him his how however if in into is it its itself just least less like made make " +
  "many may me might more most must my never new no nor not now of off old on once one only or other our out over own " +
  "put said same say see shall she should since so some still such take than that the their them then there these they " +
  "this those through to too two under until up us very was way we well were what when where whether which while who " +
  "why will with without would you your";
const chatWords =
  "able actually add ahead almost already although anyone anything anywhere around ask asked asking away basically bit " +
  "came cant come continue currently didnt doesnt done dont else everything fine fix getting going good got great guess " +
  "happen happening happens hello help hey hi idea ideas instead keeps know let lets look looked looking looks lot maybe " +
  "mostly much need needs ok okay please pls pretty probably quite rather really right says seem seems someone something " +
  "sorry stuff sure tell thank thanks thing things think though today told tomorrow totally tried try trying use used " +
  "using want wanted wants went whole wondering yeah yep yes yesterday yet " +
  "ah alright anyway anyways awesome btw cool eh er excellent hm hmm hmmm huh im isnt ive kk lgtm lol meh nah nevermind " +
  "nice nope np nvm oh oops perfect plz sounds thats tho thx ty ugh uh um wasnt whats whoops wont wow wtf ya yea yup";

export const smallWords = new Set(`${grammarWords} ${chatWords}`.split(" "));

/** With these people steer a conversation, whatever it is about. */
const steeringWords =
  "accept adjust ago agree alone alternative always apply approach assume attempt bad best better big briefly broke " +
  "broken call care carry change check choice choose clarify clean clear closer complete complex complicated " +
  "concern confirm consider convince correct decide describe detail diff difference different directly disagree " +
  "disagreement doable double earlier easier easy either elaborate enough entirely everywhere exactly example " +
  "expect explain fail far faster feel figure final find finding finish five fix follow forget former forward four " +
  "fourth further future give gone half hand handle hold ignore implement improve involve keep kind last later " +
  "latter leave left little long manually matter mean meant mention mind mistake moment move myself necessary " +
  "neither next none nothing obviously ones open option original others otherwise part pause phase pick possible " +
  "prefer previous problem proceed promising proposal propose quick ready real reason recap recommend redo remain " +
  "remaining repeat replace rest run safe second sense short shorter show similar simple simpler simplest simplify " +
  "skip slowly small smaller solution solve sound start step stick stop suggest summarise summarize suppose talk " +
  "third thought three together touch true tweak understand undo verify wait walk whatever whichever work worry " +
  "worse worth wrong wrote yourself";
/** These turn up in the prompts of every project. */
const commonWords =
  "access account action active address agent allow answer app application approve area arg argument array attach " +
  "attribute automatic automatically available avoid bar base basic begin behave behavior behaviour block body bool " +
  "boolean bottom box break bug bullet button case catch cause channel char character class click client close code " +
  "column command comment common compare component condition contain content context control convert copy core " +
  "count course cover create current custom data day default define definition delete description design dev " +
  "development dict dir directory disable display document drop edit element empty enable end entry error event " +
  "exception exist existing exit explicit extra fall false feature field file fill filter flag flow folder force " +
  "form format free front full func function general generate given global group hang head help helper high home id " +
  "include index info information init initial input insert inside instance int integer interface internal invalid " +
  "issue item job join key label language large layer lead length level limit line link list load local location " +
  "logic loop low main manage manual map mark match max member message method min minute miss missing mode model " +
  "modify module morning multiple name near normal note notice null number object observation order output page " +
  "param parameter parent parse pass path pattern people per person piece place plan point position present print " +
  "process produce program progress project property provide question raise range reach read receive recommendation " +
  "record reduce refactor refer reference regular related remove report request require response result resume " +
  "retry return revert review rewrite root row rule sample save scale scope screen script search section select " +
  "self send separate sequence service set setting setup side single size sort source space special specific split " +
  "stage standard state statement status str string structure style suggestion summary support switch syntax system " +
  "tab table tag target task term text time title todo tool top total track turn type unit update user usual util " +
  "valid value var variable version view warn warning week window word wrap write year";

export const weights = { steering: 0.25, common: 0.5, rare: 1 };

const listed = new Map<string, number>();

/** Not at loading, since most commands weigh no word. */
function fillListed(): void {
  for (const word of steeringWords.split(" ")) listed.set(word, weights.steering);
  for (const word of commonWords.split(" ")) listed.set(word, weights.common);
  listed.set("staging", weights.rare);
}

/** For a word in lower case that is not small. "2nd" and "1b" name an item of the last answer. */
export function weightOf(word: string): number {
  if (/^\d\d?(?:st|nd|rd|th|[abc])$/.test(word)) return weights.steering;
  if (listed.size === 0) fillListed();
  return [word, ...stemsOf(word)].map((one) => listed.get(one)).find(Boolean) ?? weights.rare;
}
