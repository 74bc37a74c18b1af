package skills_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"max/audit"
	"max/internal/modelfiles"
	"max/internal/testkit"
	"max/providers/wiki/wikitest"
	"max/providers/wordnet"
	"max/tiers"
	"max/tiers/actions"
	"max/tiers/connections"
	"max/tiers/connections/connectionstest"
	"max/tiers/skills/answer/chat"
	"max/tiers/skills/lookup"
)

var encyclopedia = []wikitest.Page{
	{Title: "Ada Lovelace", Body: wikitest.Infobox(
		"Born=Augusta Ada Byron<br>10 December 1815<br>London, England",
		`Died=27 November 1852<span style="display:none">(1852-11-27)</span> (aged 36)<br>Marylebone, London`,
		"Father=Lord Byron",
	) + `<div class="hatnote">For the microchip, see elsewhere.</div>
<p><b>Ada Lovelace</b> (1815–1852) was an English mathematician who is remembered for her notes on the Analytical
Engine.<sup class="reference">[1]</sup> She saw that such a machine might work on more than numbers.</p>
<h2>Work</h2><p>In 1843 she translated a paper on the engine from French, and added seven notes of her own that were
three times as long as the paper itself. The last of these notes sets out a method for calculating Bernoulli numbers,
which is often called the first computer program. Her tutor in mathematics was Augustus De Morgan, who thought that
she might become an original investigator of the first rank.</p>
<h2>References</h2><p>A book that nobody should hear about.</p>`},
	{Title: "Lord Byron", Body: wikitest.Infobox("Born=22 January 1788<br>London") +
		"<p>Lord Byron was an English poet. He died in Greece, where he had gone to fight.</p>"},
	{Title: "Mount Kilimanjaro", Body: wikitest.Infobox("Highest point", "Elevation=5,895 m (19,341 ft)") +
		"<p>Mount Kilimanjaro is a dormant volcano in Tanzania, and the highest mountain in Africa.</p>"},
	{Title: "Canberra", Body: wikitest.Infobox("Population (2021)", "• Total=452,670", "• Density=500/km<sup>2</sup>") +
		"<p>Canberra is the capital city of Australia.</p>"},
	{Title: "Peru", Body: wikitest.Infobox("Capital<div>and largest city</div>=Lima", "Population=34,000,000") +
		"<p>Peru is a country in the west of South America.</p>"},
	{Title: "Lionel Messi", Body: wikitest.Infobox("Date of birth=24 June 1987", "Current team=Inter Miami") +
		"<p>Lionel Messi is a footballer from Argentina.</p>"},
	{Title: "Messi", Redirect: "Lionel Messi"},
	{Title: "Lina", Body: wikitest.Infobox("Born=1 May 1990") + "<p>Lina is a singer of sad songs.</p>"},
	{Title: "Republic of Peru", Redirect: "Peru"},
	{Title: "Mercury", Body: "<p>Mercury may refer to:</p><ul><li>Mercury (planet), the nearest to the Sun</li>" +
		"<li>Mercury (element), a metal</li></ul>"},
	{Title: "Mitsubishi Forte", Body: `<p>The Forte is a small truck. For sale in the US, Mitsubishi renamed its Forte
to Dodge D-50. Toyota opened its first US assembly plant in 1986.</p>`},
	{Title: "The Lodger", Body: "<p>In the play, the spare key is kept under a flowerpot, where Tom finds it.</p>"},
	{Title: "Joke", Body: "<p>A joke is a short story that is meant to make people laugh.</p>"},
	{Title: "Paracetamol", Body: wikitest.Infobox("Usual dose=500 mg") + `<p>Paracetamol is a medicine for pain.
Adults take 500 mg at a time. It was first made in the 1870s. The limit is 4 grams a day. It is sold widely.</p>`},
}

func (w *whole) connectLibrary(t testing.TB, address string) connections.Connection {
	return connectionstest.Connect(t, w.services, connections.Connection{Kind: lookup.Kind, Address: address}, "")
}

func archiveOf(t testing.TB, pages []wikitest.Page) string {
	file := filepath.Join(t.TempDir(), "my encyclopédia+1.zim")
	wikitest.Archive(t, file, pages)
	return file
}

// readsTheEncyclopedia holds for an archive and a site alike.
func readsTheEncyclopedia(t *testing.T, talk *whole) {
	testkit.Models(t, modelfiles.Reading...)
	const found = lookup.AnswerAction
	r := talk.Expect("who was ada lovelace", found, "Ada Lovelace was an English mathematician", "!1815", "![1]")
	if !strings.HasSuffix(r.Sources[0].Path, "/Ada_Lovelace") || r.Tier != 1 || r.Model != "" {
		t.Errorf("the record is %+v", r)
	}
	talk.Expect("when did she die", found, "Died: 27 November 1852, says the article on Ada Lovelace.")
	talk.Expect("how do you know", "memory.source", "under Ada Lovelace")
	talk.Expect("where was she born", found, "London, England", "!1815")
	talk.Expect("tell me more", "lookup.more", "She saw that")
	talk.Restart()
	talk.Expect("tell me more", "lookup.more", "In 1843")
	talk.Expect("who was her tutor in mathematics", found, "Augustus De Morgan")
	talk.Expect("in what year did ada lovelace translate the paper on the engine", found, "Probably 1843, going by")
	talk.Expect("who was her father", found, "Lord Byron")
	talk.Expect("when was he born", found, "22 January 1788")
	talk.Expect("how old was Ada Lovelace when she died", found, "died at 36")
	if r := talk.Expect("how high is Kilimanjaro", found); r.Slots.Answer != "5,895 m (19,341 ft)" {
		t.Errorf("the answer is %q", r.Slots.Answer)
	}
	talk.Expect("how many people live in Canberra", found, "452,670")
	talk.Expect("what about Peru", found, "34,000,000")
	talk.Expect("what is the capital of the republic of peru", found, "Lima")
	talk.Expect("what is mercury", found, "several things", "Mercury (planet)")
	if len(talk.model.asked) > 0 {
		t.Errorf("the model was asked %+v", talk.model.asked)
	}
	talk.Expect("what is the population of Kilimanjaro", "answer", "A guess.")
	talk.Expect("who was Charles Dickens", "answer", "A guess.")
	talk.Expect("how tall was Ada Lovelace", "answer", "A guess.")
	talk.Expect("who was the tutor in mathematics of Isaac Newton", "answer", "A guess.")
	talk.Expect("tell me a joke", "answer", "A guess.")
}

func TestAnArchiveAnswersGeneralQuestions(t *testing.T) {
	talk, file := converse(t), archiveOf(t, encyclopedia)
	talk.Expect("look up Peru in the encyclopedia", lookup.AnswerAction, "No library is connected")
	connection := talk.connectLibrary(t, file)
	if status, _ := talk.services.Status(t.Context(), connection, talk.Now); status.Items < len(encyclopedia)-1 {
		t.Errorf("the status is %+v", status)
	}
	readsTheEncyclopedia(t, talk)

	t.Run("no dose", func(*testing.T) {
		talk.Expect("look up paracetamol in the encyclopedia", lookup.AnswerAction, "medicine for pain", "!500")
		talk.Expect("tell me more", "lookup.more", "1870s", "!grams")
		talk.Expect("tell me more", "lookup.more", "sold widely", "!grams")
		talk.Expect("how much paracetamol can I take", "help.dose", chat.NoDose)
		for _, question := range []string{"what is the usual dose of paracetamol", "what is the limit of paracetamol"} {
			r := talk.MustDo(lookup.AnswerAction, `{"question": "`+question+`"}`)
			if result := string(r.Result); strings.Contains(result, "500 mg") || strings.Contains(result, "4 grams") {
				t.Errorf("%q gives %s", question, result)
			}
		}
	})
	t.Run("somebody famous, unless the person knows one of that name", func(*testing.T) {
		talk.Expect("what team does messi play for", lookup.AnswerAction, "Inter Miami")
		talk.Expect("when is Lina's birthday", lookup.AnswerAction, "1 May 1990, says the article on Lina")
		talk.Expect("what is Lina allergic to", "memory.recall", "haven't told me")
		talk.Expect("what is lionel messi allergic to", "answer", "A guess.")
		talk.Expect("remember that my sister is called Lina", "memory.remember")
		talk.Expect("when is Lina's birthday", "memory.recall", "haven't told me")
	})
	t.Run("what only sounds personal", func(*testing.T) {
		talk.Expect("what did Mitsubishi rename its Forte to", lookup.AnswerAction, "Dodge D-50")
		talk.Expect("when did Toyota open its first US assembly plant", lookup.AnswerAction, "1986")
		talk.Expect("where is the spare key kept", "memory.recall", "haven't told me")
		talk.Expect("where does Tom find my spare key", "memory.recall", "haven't told me")
	})
	t.Run("memory first", func(*testing.T) {
		talk.Expect("remember that the capital of Peru is Cusco", "memory.remember")
		talk.Expect("what is the capital of Peru", "memory.recall", "Cusco")
		talk.Expect("how high is Kilimanjaro", lookup.AnswerAction)
		talk.Expect("that's wrong", "memory.wrong", "won't give that answer again")
		talk.Expect("how high is Kilimanjaro", "memory.recall", "!5,895")
	})
	t.Run("the file goes and comes back", func(t *testing.T) {
		move := func(from, to string) {
			if err := os.Rename(from, to); err != nil {
				t.Fatal(err)
			}
		}
		move(file, file+".away")
		talk.Expect("who was Lord Byron", "answer", chat.NoLibrary, "A guess.")
		move(file+".away", file)
		talk.Expect("who was Lord Byron", lookup.AnswerAction, "English poet")
	})
}

func TestASiteSeesOnlyTheKeywordsOfGeneralQuestions(t *testing.T) {
	site, _ := url.Parse(wikitest.Site(t, encyclopedia))
	var mu sync.Mutex
	var seen string
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		seen += r.URL.RawQuery + "\n"
		mu.Unlock()
		httputil.NewSingleHostReverseProxy(site).ServeHTTP(w, r)
	}))
	defer front.Close()
	sent := func() (requests string) {
		mu.Lock()
		defer mu.Unlock()
		requests, seen = seen, ""
		return requests
	}
	talk := converse(t)
	if c := talk.connectLibrary(t, front.URL+"/index.php/Main_Page"); c.Name != "Test Wiki" {
		t.Errorf("the connection is %+v", c)
	}
	readsTheEncyclopedia(t, talk)

	sent()
	talk.model.asked = nil
	talk.Expect("remember that my sister is called Zofia", "memory.remember")
	for _, text := range []string{"what is my passport number", "when is Zofia's birthday", "do I have a ladder"} {
		talk.Expect(text, "memory.recall", "haven't told me")
	}
	if len(talk.model.asked) > 0 {
		t.Errorf("the model was asked %+v", talk.model.asked)
	}
	talk.Say("how do I get red wine out of a carpet")
	talk.Say("write a poem about the sea")
	talk.Engine.Prepare(t.Context(), tiers.Request{Text: "who was Lord Byron", Actor: audit.Voice}) // at a pause
	agent := actions.Context{Context: t.Context(), Caller: actions.Caller{Via: actions.Agent}}
	call := actions.Call{Action: lookup.AnswerAction, Args: json.RawMessage(`{"question": "who was Lord Byron"}`)}
	talk.Actions.Plan(agent, call).Run(t.Context(), func(string) {})
	if requests := sent(); requests != "" {
		t.Errorf("the site saw %s", requests)
	}

	front.Close()
	talk.Expect("who was Charles Dickens", "answer", chat.NoLibrary, "A guess.")
}

func TestWhatIsNoLibraryIsRefused(t *testing.T) {
	talk, folder := byPhrasings(t), t.TempDir()
	whole, err := os.ReadFile(archiveOf(t, encyclopedia[:1]))
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string][]byte{"text.zim": []byte("hello"), "half.zim": whole[:len(whole)/2]} {
		if err := os.WriteFile(filepath.Join(folder, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	plain := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte("<p>Welcome</p>"))
	}))
	defer plain.Close()
	for address, want := range map[string]string{
		filepath.Join(folder, "absent.zim"): "there is no file",
		filepath.Join(folder, "text.zim"):   "not a Kiwix archive",
		filepath.Join(folder, "half.zim"):   "not finished",
		folder:                              "there is no file",
		plain.URL:                           "no MediaWiki",
		plain.URL + "/all.zim":              "download it first",
		"ftp://127.0.0.1":                   "not a site's address",
	} {
		_, err := talk.services.Check(t.Context(), connections.Connection{Kind: lookup.Kind, Address: address}, "")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: the error is %v, want %q", address, err, want)
		}
	}
}

func TestTheDictionaryGivesMeaningsSynonymsAndOpposites(t *testing.T) {
	talk := converse(t)
	talk.Expect("define ubiquitous", "answer", "A guess.")
	talk.dictionary = wordnet.Find
	talk.Expect("define ubiquitous", "lookup.define", "Ubiquitous, adjective: being present everywhere at once.")
	talk.Expect("define geese", "lookup.define", "Goose, noun: web-footed", "2 other meanings")
	talk.Expect("tell me more", "lookup.more", "fool")
	talk.Expect("what does generous mean", "lookup.define", "willing to give")
	talk.Expect("what is the opposite of it", "lookup.opposites", "stingy")
	talk.Expect("opposite of enormous", "lookup.opposites", "small")
	talk.Expect("give me another word for begin", "lookup.synonyms", "start")
	talk.Expect("what is a ladle", lookup.AnswerAction, "spoon-shaped")
	talk.Expect("define zorbulent", "answer", "A guess.")
	talk.Expect("look up zorbulent in the dictionary", "lookup.define", "doesn't have")
}
