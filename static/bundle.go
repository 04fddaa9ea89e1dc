package static

import (
	"fmt"
	"path"

	"github.com/evanw/esbuild/pkg/api"
)

// oldest gives the browsers whose syntax a bundle keeps to, by the directory of its
// source. Those too old for the script still get a board from the stylesheets.
var oldest = map[string][]api.Engine{
	"js":  {{Name: api.EngineIOS, Version: "15"}, {Name: api.EngineChrome, Version: "100"}, {Name: api.EngineFirefox, Version: "100"}},
	"css": {{Name: api.EngineIOS, Version: "10"}, {Name: api.EngineChrome, Version: "57"}},
}

// bundle returns a file as it is served. A stylesheet or script of ours comes
// minified and with all that it imports, which saves a quarter of its bytes and
// most requests.
func bundle(name string) ([]byte, error) {
	engines, ours := oldest[path.Dir(name)]
	if !ours {
		return files.ReadFile(name)
	}
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{name}, Bundle: true, Engines: engines, Charset: api.CharsetUTF8,
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
		Plugins: []api.Plugin{{Name: "embedded", Setup: readEmbedded}},
	})
	if len(result.Errors) > 0 {
		return nil, fmt.Errorf("bundle %s: %s", name, api.FormatMessages(result.Errors, api.FormatMessagesOptions{})[0])
	}
	return result.OutputFiles[0].Contents, nil
}

func readEmbedded(build api.PluginBuild) {
	build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		if args.Kind == api.ResolveCSSURLToken {
			return api.OnResolveResult{External: true}, nil
		}
		return api.OnResolveResult{Path: path.Join(path.Dir(args.Importer), args.Path), Namespace: "embedded"}, nil
	})
	build.OnLoad(api.OnLoadOptions{Filter: "."}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		source, err := files.ReadFile(args.Path)
		return api.OnLoadResult{Contents: new(string(source)), Loader: api.LoaderDefault}, err
	})
}
