package libraries

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/urllint/urllint/analyzer/internal/api"
)

// tested holds the import path of each tested package, by the label that tests use for it.
var tested = map[string]string{
	"gin":               "github.com/gin-gonic/gin",
	"echo4":             "github.com/labstack/echo/v4",
	"echo5":             "github.com/labstack/echo/v5",
	"chi":               "github.com/go-chi/chi/v5",
	"mux":               "github.com/gorilla/mux",
	"httprouter":        "github.com/julienschmidt/httprouter",
	"beego":             "github.com/beego/beego/v2/server/web",
	"beegoctx":          "github.com/beego/beego/v2/server/web/context",
	"restful":           "github.com/emicklei/go-restful/v3",
	"fiber2":            "github.com/gofiber/fiber/v2",
	"fiber3":            "github.com/gofiber/fiber/v3",
	"fasthttp":          "github.com/valyala/fasthttp",
	"resty2":            "github.com/go-resty/resty/v2",
	"resty3":            "resty.dev/v3",
	"sling":             "github.com/dghubble/sling",
	"autorest":          "github.com/Azure/go-autorest/autorest",
	"requests":          "github.com/carlmjohnson/requests",
	"retryablehttp":     "github.com/hashicorp/go-retryablehttp",
	"oauth2":            "golang.org/x/oauth2",
	"clientcredentials": "golang.org/x/oauth2/clientcredentials",
	"gorillaws":         "github.com/gorilla/websocket",
	"coderws":           "github.com/coder/websocket",
	"rest":              "k8s.io/client-go/rest",
	"colly":             "github.com/gocolly/colly/v2",
	"goldmark":          "github.com/yuin/goldmark/ast",
	"s3":                "github.com/aws/aws-sdk-go-v2/service/s3",
	"aws":               "github.com/aws/aws-sdk-go-v2/aws",
	"googleuuid":        "github.com/google/uuid",
	"gofrsuuid":         "github.com/gofrs/uuid/v5",
	"idna":              "golang.org/x/net/idna",
	"publicsuffix":      "golang.org/x/net/publicsuffix",
	"pgx":               "github.com/jackc/pgx/v5",
	"pgconn":            "github.com/jackc/pgx/v5/pgconn",
	"pgxpool":           "github.com/jackc/pgx/v5/pgxpool",
	"pq":                "github.com/lib/pq",
	"sqlx":              "github.com/jmoiron/sqlx",
	"redis":             "github.com/redis/go-redis/v9",
	"mongo":             "go.mongodb.org/mongo-driver/v2/mongo/options",
	"amqp":              "github.com/rabbitmq/amqp091-go",
	"mysql":             "github.com/go-sql-driver/mysql",
	"logrus":            "github.com/sirupsen/logrus",
	"zap":               "go.uber.org/zap",
	"klog":              "k8s.io/klog/v2",
}

// untested is the one library that has rows and no test; docs/libraries.md says why.
const untested = "github.com/imroc/req"

var loadTested = sync.OnceValues(func() ([]*packages.Package, error) {
	var paths []string
	for _, path := range tested {
		paths = append(paths, path)
	}
	return packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, paths...)
})

func testedPackages(t *testing.T) []*packages.Package {
	t.Helper()
	all, err := loadTested()
	if err != nil {
		t.Fatal(err)
	}
	if packages.PrintErrors(all) > 0 {
		t.Fatal("a library did not load")
	}
	return all
}

// lookup returns the object called "Func" or "Type.Member" and its row, or nils.
func lookup(pkg *types.Package, name string) (types.Object, *api.Row) {
	owner, member, isMember := strings.Cut(name, ".")
	obj := pkg.Scope().Lookup(owner)
	if obj != nil && isMember {
		obj, _, _ = types.LookupFieldOrMethod(obj.Type(), true, pkg, member)
	}
	return obj, api.NewTable(nil).Lookup(obj)
}

// rowOf returns the row for a name such as "gin Context.Param". What follows the name is a remark.
func rowOf(t *testing.T, name string) *api.Row {
	t.Helper()
	words := strings.Fields(name)
	for _, pkg := range testedPackages(t) {
		if pkg.PkgPath == tested[words[0]] {
			if _, row := lookup(pkg.Types, words[1]); row != nil {
				return row
			}
		}
	}
	t.Fatalf("%s has no row", name)
	return nil
}

// A library is one case of the table: the import paths that share rows, and the rows' names.
type library struct{ paths, names []string }

// libraries reads the table's source, since the table itself can only be asked about one object at a time.
func libraries(t *testing.T) []library {
	t.Helper()
	var all []library
	for _, name := range []string{"routers.go", "clients.go", "loggers.go"} {
		file, err := parser.ParseFile(token.NewFileSet(), "../../analyzer/internal/api/"+name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if clause, ok := node.(*ast.CaseClause); ok {
				all = append(all, readLibrary(t, clause))
			}
		}
	}
	if len(all) == 0 {
		t.Fatal("found no rows")
	}
	return all
}

func readLibrary(t *testing.T, clause *ast.CaseClause) library {
	t.Helper()
	text := func(e ast.Expr) string {
		unquoted, err := strconv.Unquote(types.ExprString(e))
		if err != nil {
			t.Fatalf("%s is not a string literal", types.ExprString(e))
		}
		return unquoted
	}
	var lib library
	for _, path := range clause.List {
		lib.paths = append(lib.paths, text(path))
	}
	for node := range ast.Preorder(clause) {
		if literal, ok := node.(*ast.CompositeLit); ok && literal.Type != nil && types.ExprString(literal.Type) == "rows" {
			for _, element := range literal.Elts {
				lib.names = append(lib.names, strings.Fields(text(element.(*ast.KeyValueExpr).Key))...)
			}
		}
	}
	return lib
}

var majorVersion = regexp.MustCompile(`/v\d+\b`)

func TestEveryRowNamesARealObject(t *testing.T) {
	count := 0
	for _, lib := range libraries(t) {
		if lib.paths[0] == untested {
			continue
		}
		if len(lib.names) == 0 {
			t.Errorf("%s: found no rows", lib.paths[0])
		}
		for _, name := range lib.names {
			count++
			fits := func(pkg *packages.Package) bool {
				obj, row := lookup(pkg.Types, name)
				// A promoted member has the row of the type that declares it, so a row under this name would be dead.
				return slices.Contains(lib.paths, majorVersion.ReplaceAllString(pkg.PkgPath, "")) &&
					row != nil && strings.HasSuffix("."+row.Name, "."+name) && fitsSignature(row, obj)
			}
			if !slices.ContainsFunc(testedPackages(t), fits) {
				t.Errorf("%s: no tested version has a %s that fits its row", lib.paths[0], name)
			}
		}
	}
	t.Logf("%d names", count)
}

// fitsSignature reports whether obj has text wherever the row says that it takes or gives some.
func fitsSignature(row *api.Row, obj types.Object) bool {
	sig, ok := obj.Type().(*types.Signature)
	if !ok {
		return row.Marks != "" || holdsText(obj.Type())
	}
	for _, param := range row.Takes {
		if param.Index != api.Receiver && (param.Index >= sig.Params().Len() || !holdsText(sig.Params().At(param.Index).Type())) {
			return false
		}
	}
	return row.Gives == nil || sig.Results().Len() > 0 && holdsText(sig.Results().At(0).Type())
}

func holdsText(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return t.Kind() == types.String || t.Kind() == types.Byte
	case *types.Slice:
		return holdsText(t.Elem())
	case *types.Pointer:
		return holdsText(t.Elem())
	case *types.Map:
		return holdsText(t.Elem())
	case *types.Interface:
		return t.Empty()
	}
	return false
}
