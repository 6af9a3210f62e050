package localserver

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pcgen/internal/system/problem"
)

// firstToMigrate is the first release with the commands below.
const firstToMigrate = "1.4.0"

// migration is what a database needs before the Server will start on it with some settings.
type migration struct {
	// release brings its tables up to the program's.
	release bool
	// model records that it gains or loses a generation model.
	model bool
	// rebuild exports it, and restores that into a new one. It is the only way to change one that has or gets embeddings.
	rebuild bool
}

func (m migration) isNeeded() bool { return m != migration{} }

func planMigration(have holdings, next *setup) (m migration, err error) {
	if len(have.Scopes)+have.Entries == 0 {
		return m, nil
	}
	release, wanted := next.Program.Release, next.Settings
	if isOlder(release, have.oldestRelease()) {
		return m, problem.Errorf("the data needs PowerContext %s or newer, and the Server is %s", have.oldestRelease(), release).
			WithRemedy("Run 'pcgen server upgrade', with --to RELEASE if that is not enough")
	} else if have.Embeds && len(have.label.Embeddings) == 0 {
		return m, problem.Errorf("the data was made with embeddings, and pcgen does not know which, as the %s file beside it is missing or damaged", labelPath("")).
			WithRemedy("Nothing was changed. Run this again with the %sMODEL, _PROFILE_ID and _DIMENSION that its Server had", embedding)
	}
	changesModel := have.HasModel != wanted.hasModel()
	changesVectors := have.Embeds != wanted.embeds() || have.Embeds && !maps.Equal(have.label.Embeddings, wanted.profile())
	m.rebuild = changesVectors || changesModel && have.Embeds
	m.model = changesModel && !m.rebuild
	if !isOlder(release, firstToMigrate) {
		m.release = have.label.Release != release
	} else if m.isNeeded() {
		return m, problem.Errorf("PowerContext %s cannot change the models of a database", release).WithRemedy("Nothing was changed. Run 'pcgen server upgrade' first")
	}
	return m, nil
}

// earlierSettings are those that the Server's commands need to open the database as it is. They call no model.
func earlierSettings(have holdings, wanted settings) settings {
	const nowhere = "http://model.invalid/v1"
	earlier := maps.Clone(wanted)
	if have.HasModel != wanted.hasModel() {
		earlier.drop(generation, "_SCHEDULE_")
		if have.HasModel {
			earlier[generation+"MODEL"], earlier[generation+"BASE_URL"] = "openai-chat:earlier", nowhere
		}
	}
	if earlier.drop(embedding); have.Embeds {
		maps.Copy(earlier, have.label.Embeddings)
		earlier[embedding+"BASE_URL"] = nowhere
	}
	return earlier
}

// stage is a copy of a database in a folder of its own, with the settings that open it.
type stage struct {
	Server
	program  program
	settings settings
}

func (s Server) newStage(dir string, with program, from settings) (stage, error) {
	own := maps.Clone(from)
	own[dataVariable] = dir
	return stage{s, with, own}, os.Mkdir(dir, privateFolder)
}

func (s stage) run(ctx context.Context, args ...string) ([]byte, error) {
	output, err := s.output(ctx, s.settings, s.program.Python, append([]string{s.script("launcher.py")}, args...)...)
	if err != nil && ctx.Err() == nil {
		err = fmt.Errorf("'powercontext %s' failed: %w", strings.Join(args[:2], " "), err)
	}
	return output, err
}

// apply runs one of the Server's migrations, each of which is planned and then accepted by the plan's id.
func (s stage) apply(ctx context.Context, plan, apply []string) error {
	output, err := s.run(ctx, plan...)
	if err != nil {
		return err
	}
	var planned struct {
		ID      string `json:"plan_id"`
		Pending *[]any `json:"pending_migrations"`
	}
	if err := json.Unmarshal(output, &planned); err != nil || planned.ID == "" {
		return fmt.Errorf("'powercontext %s' gave no plan: %s", strings.Join(plan, " "), lastWords(string(output)))
	} else if slices.Contains(plan, "db-migrate") && planned.Pending != nil && len(*planned.Pending) == 0 {
		return nil
	}
	_, err = s.run(ctx, append(apply, "--yes", "--maintenance-confirmed", "--backup", "auto", "--plan-id", planned.ID)...)
	return err
}

// migrateTables also makes a database where there is none. A start would add a Default Scope, and a restore then fails.
func (s stage) migrateTables(ctx context.Context) error {
	return s.apply(ctx, []string{"server", "db-migrate", "plan"}, []string{"server", "db-migrate", "apply"})
}

func (s stage) migrateModel(ctx context.Context) error {
	command := []string{"server", "processing-migrate", "--migration-id", "pcgen-" + strings.ToLower(rand.Text()[:8]), "--action"}
	return s.apply(ctx, append(slices.Clone(command), "plan"), append(command, "apply"))
}

func (s stage) rebuildAs(ctx context.Context, to stage, scopes []string) error {
	archive := filepath.Join(s.settings.dataDir(), "archive")
	export := []string{"archive", "export", "--output", archive}
	for _, scope := range scopes {
		export = append(export, "--scope-id="+scope)
	}
	if _, err := s.run(ctx, export...); err != nil {
		return problem.From(err).WithRemedy("If the Server cannot archive what another program stored, 'pcgen memory export' and 'import' move a project's entries")
	}
	if err := to.migrateTables(ctx); err != nil {
		return err
	}
	if _, err := to.run(ctx, "archive", "restore", archive, "--yes"); err != nil {
		return err
	}
	return s.sqlite(ctx, s.program, nil, "carry", s.settings.database(), to.settings.database())
}

// migrate gives a copy of source, below dir, that the Server will open with next's settings and that lacks nothing.
func (s Server) migrate(ctx context.Context, source, dir string, next *setup) (database string, err error) {
	have, err := s.inspect(ctx, next.Program, source)
	if err != nil {
		return "", err
	}
	needed, err := planMigration(have, next)
	if err != nil {
		return "", err
	}
	copied, err := s.newStage(filepath.Join(dir, "copy"), next.Program, earlierSettings(have, next.Settings))
	if err == nil {
		err = s.copyDatabase(ctx, next.Program, source, copied.settings.database())
	}
	if err == nil && needed.release {
		s.tell("Bringing a copy of the data up to PowerContext " + next.Program.Release + ".")
		if err = copied.migrateTables(ctx); err != nil && strings.Contains(err.Error(), "unknown_baseline") {
			return "", problem.Errorf("the data in %s is of a release that PowerContext cannot migrate, such as one before %s", next.Settings.dataDir(), oldestSupported).
				WithRemedy("It is unchanged. Start your earlier Server, and run 'pcgen memory export > memory.jsonl' in each project. Then stop it,\n"+
					"run this command with %s set to a new folder, and run 'pcgen memory import memory.jsonl' in each", dataVariable)
		}
	}
	if err == nil && have.HasModel && !next.Settings.hasModel() && have.label.Release == "" {
		s.tell("Warning: this data's Server had a model, and this one has none, so it learns nothing until 'pcgen server start --model NAME'.")
	}
	if err == nil && needed.model {
		s.tell("Recording the change of model in a copy of the data.")
		dir := copied.settings.dataDir()
		copied.settings = maps.Clone(next.Settings)
		copied.settings[dataVariable] = dir
		err = copied.migrateModel(ctx)
	}
	result := copied
	if err == nil && needed.rebuild {
		s.tell(fmt.Sprintf("Carrying the data into a new database. Entries: %d.", have.Entries))
		if result, err = s.newStage(filepath.Join(dir, "new"), next.Program, next.Settings); err == nil {
			err = copied.rebuildAs(ctx, result, have.Scopes)
		}
	}
	if err != nil {
		return "", err
	}
	// The Server's commands may leave a write-ahead log, which a copy takes in.
	database = filepath.Join(dir, databaseName)
	if err := s.copyDatabase(ctx, next.Program, result.settings.database(), database); err != nil {
		return "", err
	}
	return database, s.compare(ctx, next.Program, source, database)
}

func (s Server) compare(ctx context.Context, with program, old, migrated string) error {
	var missing struct{ Lost, Bindings []string }
	if err := s.sqlite(ctx, with, &missing, "compare", old, migrated); err != nil {
		return err
	} else if len(missing.Lost) > 0 {
		return fmt.Errorf("the migrated copy lacks %s", strings.Join(missing.Lost, ", "))
	} else if len(missing.Bindings) > 0 {
		s.tell("Warning: these bindings were not carried over, and their programs must bind again:\n  " + strings.Join(missing.Bindings, "\n  "))
	}
	return nil
}
