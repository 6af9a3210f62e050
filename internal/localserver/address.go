package localserver

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"

	sockets "github.com/shirou/gopsutil/v4/net"
	processes "github.com/shirou/gopsutil/v4/process"

	"pcgen/internal/server"
	"pcgen/internal/system/problem"
)

// Sought is where the hosts look for a Server on this machine, if they agree.
type Sought struct {
	URL string
	// IsGiven is false for their default.
	IsGiven, HasToken bool
}

// address is where the Server will listen, or else where one answers that pcgen should use in its place.
type address struct {
	port, foreignURL string
	// left has the URLs that another account holds, which the hosts must leave.
	left []string
}

func portOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "http" || parsed.Path != "" {
		return ""
	}
	return parsed.Port()
}

// usualPort is the one that a first start takes, unless the hosts were given another.
func (s Server) usualPort() (port string, isNamed bool) {
	if port = strings.TrimSpace(s.env.Getenv(portSetting)); port != "" {
		return port, true
	}
	return strconv.Itoa(DefaultPort), false
}

func (s Server) wantedPort(o Options, current *setup) (port string, isNamed bool, err error) {
	switch port, isNamed = s.usualPort(); {
	case o.Port != nil:
		port, isNamed = strconv.Itoa(int(*o.Port)), true
	case current != nil:
		port, isNamed = current.Settings[portSetting], true
	case !isNamed && o.Sought.IsGiven && portOf(o.Sought.URL) != "":
		port = portOf(o.Sought.URL)
	}
	if number, err := strconv.ParseUint(port, 10, 16); err != nil || number == 0 {
		return "", false, problem.BadInput(fmt.Errorf("%q is no port", port)).WithRemedy("Give --port a number from 1 to 65535")
	}
	return port, isNamed, nil
}

func (s Server) chooseAddress(ctx context.Context, o Options, current *setup) (chosen address, err error) {
	port, isNamed, err := s.wantedPort(o, current)
	if err != nil || current != nil && port == current.Settings[portSetting] && s.isListening(ctx, port) {
		return address{port: port}, err
	}
	others := []string{urlOf(port)}
	if !isNamed && o.Sought.URL != "" && o.Sought.URL != urlOf(port) {
		others = []string{o.Sought.URL, urlOf(port)}
	}
	for _, url := range others {
		if current == nil && s.mayUse(ctx, url, o.Sought) {
			return address{foreignURL: url}, nil
		} else if s.isOfAnother(ctx, url) {
			s.tell("What listens at " + url + " is another account's, so it is not used.")
			chosen.left = append(chosen.left, url)
		}
	}
	if o.Port == nil && slices.Contains(chosen.left, urlOf(port)) {
		// The hosts may still look where this account's Server was before an uninstall.
		if earlier := portOf(o.Sought.URL); o.Sought.IsGiven && o.Sought.URL == urlOf(earlier) && portIsFree(ctx, earlier) == nil {
			port = earlier
		} else {
			port = nextFreePort(ctx, port)
		}
	}
	chosen.port = port
	return chosen, portIsFree(ctx, port)
}

// mayUse tells whether a Server answers that is the user's own, or one that they have named, as a team's.
func (s Server) mayUse(ctx context.Context, url string, sought Sought) bool {
	usual, _ := s.usualPort()
	// An earlier pcgen saved the usual address by itself, whoever listened there.
	isNamed := sought.IsGiven && url == sought.URL && (sought.HasToken || portOf(url) != usual)
	return s.probe(ctx, url, "") == nil && (isNamed || !s.isOfAnother(ctx, url))
}

// Answers tells whether the hosts would find a Server that they may use.
func (s Server) Answers(ctx context.Context, sought Sought) bool {
	if current, _ := s.load(); current != nil && current.Settings.url() == sought.URL {
		return s.answers(ctx, current)
	}
	return s.mayUse(ctx, sought.URL, sought)
}

func (s Server) isOfAnother(ctx context.Context, url string) bool {
	port := portOf(url)
	if port == "" || errors.Is(s.probe(ctx, url, ""), server.ErrNotYours) {
		return port != ""
	}
	all := listeners(ctx, port)
	return len(all) > 0 && !slices.ContainsFunc(all, func(one *processes.Process) bool { return isOwnProcess(ctx, one) })
}

func (s Server) isListening(ctx context.Context, port string) bool {
	own := s.processes(ctx)
	// One that is still starting has yet to listen, and then nothing else may.
	return len(own) > 0 && !slices.ContainsFunc(listeners(ctx, port), func(one *processes.Process) bool {
		return !slices.ContainsFunc(own, func(ours *processes.Process) bool { return ours.Pid == one.Pid })
	})
}

// listeners have the id 0 where the system does not show them to this user.
func listeners(ctx context.Context, port string) (found []*processes.Process) {
	all, _ := sockets.ConnectionsWithoutUidsWithContext(ctx, "tcp")
	for _, one := range all {
		if one.Status == "LISTEN" && strconv.Itoa(int(one.Laddr.Port)) == port {
			found = append(found, &processes.Process{Pid: one.Pid})
		}
	}
	return found
}

func isOwnProcess(ctx context.Context, one *processes.Process) bool {
	if uids, err := one.UidsWithContext(ctx); err == nil && len(uids) > 0 {
		return int(uids[0]) == os.Getuid()
	}
	// Windows has names only.
	theirs, err := one.UsernameWithContext(ctx)
	ours, _ := (&processes.Process{Pid: int32(os.Getpid())}).UsernameWithContext(ctx)
	return err == nil && theirs == ours
}

func nextFreePort(ctx context.Context, taken string) string {
	const tries = 100
	first, _ := strconv.Atoi(taken)
	for port := first + 1; port <= first+tries; port++ {
		if portIsFree(ctx, strconv.Itoa(port)) == nil {
			return strconv.Itoa(port)
		}
	}
	return taken
}

func portIsFree(ctx context.Context, port string) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(loopback, port))
	if err == nil {
		return listener.Close()
	}
	cause := "is taken by another program"
	if errors.Is(err, os.ErrPermission) {
		cause = "is not for ordinary users"
	}
	return problem.Errorf("port %s %s", port, cause).WithRemedy("Choose another with 'pcgen setup --start-server --port PORT', which also points the hosts at it")
}
