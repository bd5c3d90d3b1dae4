package libraries

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/beego/beego/v2/server/web"
	beegoctx "github.com/beego/beego/v2/server/web/context"
	"github.com/emicklei/go-restful/v3"
	"github.com/gin-gonic/gin"
	"github.com/go-chi/chi/v5"
	fiber2 "github.com/gofiber/fiber/v2"
	fiber3 "github.com/gofiber/fiber/v3"
	"github.com/gorilla/mux"
	"github.com/julienschmidt/httprouter"
	echo4 "github.com/labstack/echo/v4"
	echo5 "github.com/labstack/echo/v5"
	"github.com/valyala/fasthttp"

	"github.com/urllint/urllint/analyzer/internal/api"
	"github.com/urllint/urllint/analyzer/internal/shape"
)

// A reader serves one request in process and returns what the handler read from it.
type reader func(*http.Request) string

// observe sends two escapes, of which only the second makes net/url set RawPath, and says what became of them.
func observe(read reader) string {
	var states []string
	for _, probe := range [][2]string{{"a%20b", "a b"}, {"a%40b", "a@b"}} {
		sent, plain := probe[0], probe[1]
		r := httptest.NewRequest(http.MethodPost, "/x/"+sent+"?q="+sent+"&m[k]="+sent, strings.NewReader("f="+sent+"&m[k]="+sent))
		r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		r.Header.Set("Cookie", "c="+sent)
		switch got := read(r); {
		case strings.Contains(got, sent):
			states = append(states, "encoded")
		case strings.Contains(got, plain):
			states = append(states, "decoded")
		default:
			return "lost: " + got
		}
	}
	if states[0] != states[1] {
		return "mixed"
	}
	return states[0]
}

// claim says what a row gives, in the words of observe.
func claim(row *api.Row) string {
	switch {
	case row.Gives == nil:
		return "nothing"
	case row.Gives.Coding == shape.Decoded:
		return "decoded"
	case row.Gives.Coding == shape.Wire:
		return "encoded"
	case row.Gives.Lost:
		return "mixed"
	}
	return "unknown"
}

func fromGin(read func(*gin.Context) string, options ...gin.OptionFunc) reader {
	return func(r *http.Request) (got string) {
		gin.SetMode(gin.ReleaseMode)
		router := gin.New(options...)
		router.POST("/x/:v", func(c *gin.Context) { got = read(c) })
		router.ServeHTTP(httptest.NewRecorder(), r)
		return got
	}
}

func fromEcho4(read func(echo4.Context) string) reader {
	return func(r *http.Request) (got string) {
		router := echo4.New()
		router.POST("/x/:v", func(c echo4.Context) error { got = read(c); return nil })
		router.ServeHTTP(httptest.NewRecorder(), r)
		return got
	}
}

func fromEcho5(read func(*echo5.Context) string) reader {
	return func(r *http.Request) (got string) {
		router := echo5.New()
		router.POST("/x/:v", func(c *echo5.Context) error { got = read(c); return nil })
		router.ServeHTTP(httptest.NewRecorder(), r)
		return got
	}
}

func fromChi(read reader) reader {
	return func(r *http.Request) (got string) {
		router := chi.NewRouter()
		router.Post("/x/{v}", func(_ http.ResponseWriter, r *http.Request) { got = read(r) })
		router.ServeHTTP(httptest.NewRecorder(), r)
		return got
	}
}

func muxVariable(router *mux.Router) reader {
	var got string
	router.HandleFunc("/x/{v}", func(_ http.ResponseWriter, r *http.Request) { got = mux.Vars(r)["v"] })
	return func(r *http.Request) string {
		got = ""
		router.ServeHTTP(httptest.NewRecorder(), r)
		return got
	}
}

func fromHTTPRouter(read func(httprouter.Params) string) reader {
	return func(r *http.Request) (got string) {
		router := httprouter.New()
		router.POST("/x/:v", func(_ http.ResponseWriter, _ *http.Request, params httprouter.Params) { got = read(params) })
		router.ServeHTTP(httptest.NewRecorder(), r)
		return got
	}
}

func fromBeego(read func(*web.Controller) string) reader {
	return func(r *http.Request) (got string) {
		router := web.NewControllerRegister()
		router.Post("/x/:v", func(ctx *beegoctx.Context) { got = read(&web.Controller{Ctx: ctx}) })
		router.ServeHTTP(httptest.NewRecorder(), r)
		return got
	}
}

func fromRestful(read func(*restful.Request) string) reader {
	return func(r *http.Request) (got string) {
		service := new(restful.WebService)
		service.Route(service.POST("/x/{v}").To(func(request *restful.Request, _ *restful.Response) { got = read(request) }))
		restful.NewContainer().Add(service).ServeHTTP(httptest.NewRecorder(), r)
		return got
	}
}

func fromFastHTTP(read func(*fasthttp.RequestCtx) []byte) reader {
	return func(r *http.Request) string {
		var request fasthttp.Request
		request.SetRequestURI(r.RequestURI)
		request.Header.SetHost(r.Host)
		request.Header.SetMethod(r.Method)
		request.Header.SetContentType(r.Header.Get("Content-Type"))
		request.SetBodyString(readAll(r.Body))
		var ctx fasthttp.RequestCtx
		ctx.Init(&request, nil, nil)
		return string(read(&ctx))
	}
}

func fromFastHandler(handler fasthttp.RequestHandler) reader {
	return fromFastHTTP(func(ctx *fasthttp.RequestCtx) []byte { handler(ctx); return ctx.Response.Body() })
}

func fromFiber2(read func(*fiber2.Ctx) string, config ...fiber2.Config) reader {
	app := fiber2.New(config...)
	app.Post("/x/:v", func(c *fiber2.Ctx) error { return c.SendString(read(c)) })
	return fromFastHandler(app.Handler())
}

func fromFiber3(read func(fiber3.Ctx) string, config ...fiber3.Config) reader {
	app := fiber3.New(config...)
	app.Post("/x/:v", func(c fiber3.Ctx) error { return c.SendString(read(c)) })
	return fromFastHandler(app.Handler())
}

func first[T, U any](value T, _ U) T { return value }

func TestRoutersGiveWhatTheirRowsSay(t *testing.T) {
	type (
		g  = *gin.Context
		e4 = echo4.Context
		e5 = *echo5.Context
		f2 = *fiber2.Ctx
		f3 = fiber3.Ctx
		fh = *fasthttp.RequestCtx
		b  = *web.Controller
		rr = *restful.Request
	)
	for name, read := range map[string]reader{
		"gin Context.Param":              fromGin(func(c g) string { return c.Param("v") }),
		"gin Context.Param raw path":     fromGin(func(c g) string { return c.Param("v") }, func(e *gin.Engine) { e.UseRawPath = true }),
		"gin Params.ByName":              fromGin(func(c g) string { return c.Params.ByName("v") }),
		"gin Param.Value":                fromGin(func(c g) string { return c.Params[0].Value }),
		"gin Context.Query":              fromGin(func(c g) string { return c.Query("q") }),
		"gin Context.QueryArray":         fromGin(func(c g) string { return c.QueryArray("q")[0] }),
		"gin Context.QueryMap":           fromGin(func(c g) string { return c.QueryMap("m")["k"] }),
		"gin Context.PostForm":           fromGin(func(c g) string { return c.PostForm("f") }),
		"gin Context.PostFormMap":        fromGin(func(c g) string { return c.PostFormMap("m")["k"] }),
		"gin Context.Cookie":             fromGin(func(c g) string { return first(c.Cookie("c")) }),
		"echo4 Context.Param":            fromEcho4(func(c e4) string { return c.Param("v") }),
		"echo4 Context.ParamValues":      fromEcho4(func(c e4) string { return c.ParamValues()[0] }),
		"echo4 Context.QueryParam":       fromEcho4(func(c e4) string { return c.QueryParam("q") }),
		"echo4 Context.FormValue":        fromEcho4(func(c e4) string { return c.FormValue("f") }),
		"echo4 Context.QueryString":      fromEcho4(e4.QueryString),
		"echo5 Context.Param":            fromEcho5(func(c e5) string { return c.Param("v") }),
		"echo5 PathParam":                fromEcho5(func(c e5) string { return first(echo5.PathParam[string](c, "v")) }),
		"echo5 PathValues.GetOr":         fromEcho5(func(c e5) string { return c.PathValues().GetOr("v", "") }),
		"echo5 Context.QueryParamOr":     fromEcho5(func(c e5) string { return c.QueryParamOr("q", "") }),
		"echo5 Context.FormValue":        fromEcho5(func(c e5) string { return c.FormValue("f") }),
		"echo5 Context.QueryString":      fromEcho5(e5.QueryString),
		"chi URLParam":                   fromChi(func(r *http.Request) string { return chi.URLParam(r, "v") }),
		"chi URLParamFromCtx":            fromChi(func(r *http.Request) string { return chi.URLParamFromCtx(r.Context(), "v") }),
		"mux Vars":                       muxVariable(mux.NewRouter()),
		"httprouter Params.ByName":       fromHTTPRouter(func(p httprouter.Params) string { return p.ByName("v") }),
		"httprouter Param.Value":         fromHTTPRouter(func(p httprouter.Params) string { return p[0].Value }),
		"beego Controller.GetString":     fromBeego(func(c b) string { return c.GetString("q") }),
		"beego Controller.GetStrings":    fromBeego(func(c b) string { return c.GetStrings("f")[0] }),
		"beegoctx BeegoInput.Param":      fromBeego(func(c b) string { return c.Ctx.Input.Param(":v") }),
		"beegoctx BeegoInput.Params":     fromBeego(func(c b) string { return c.Ctx.Input.Params()[":v"] }),
		"beegoctx BeegoInput.Query":      fromBeego(func(c b) string { return c.Ctx.Input.Query("q") }),
		"restful Request.PathParameter":  fromRestful(func(r rr) string { return r.PathParameter("v") }),
		"restful Request.PathParameters": fromRestful(func(r rr) string { return r.PathParameters()["v"] }),
		"fiber2 Ctx.Params":              fromFiber2(func(c f2) string { return c.Params("v") }),
		"fiber2 Ctx.AllParams":           fromFiber2(func(c f2) string { return c.AllParams()["v"] }),
		"fiber2 Ctx.Path":                fromFiber2(func(c f2) string { return c.Path() }),
		"fiber2 Ctx.OriginalURL":         fromFiber2(f2.OriginalURL),
		"fiber2 Ctx.Query":               fromFiber2(func(c f2) string { return c.Query("q") }),
		"fiber2 Ctx.Queries":             fromFiber2(func(c f2) string { return c.Queries()["q"] }),
		"fiber2 Ctx.FormValue":           fromFiber2(func(c f2) string { return c.FormValue("f") }),
		"fiber3 Ctx.Params":              fromFiber3(func(c f3) string { return c.Params("v") }),
		"fiber3 Req.Params":              fromFiber3(func(c f3) string { return c.Req().Params("v") }),
		"fiber3 Ctx.Path":                fromFiber3(func(c f3) string { return c.Path() }),
		"fiber3 Ctx.OriginalURL":         fromFiber3(f3.OriginalURL),
		"fiber3 Ctx.Query":               fromFiber3(func(c f3) string { return c.Query("q") }),
		"fiber3 Ctx.FormValue":           fromFiber3(func(c f3) string { return c.FormValue("f") }),
		"fasthttp RequestCtx.Path":       fromFastHTTP(fh.Path),
		"fasthttp URI.PathOriginal":      fromFastHTTP(func(c fh) []byte { return c.URI().PathOriginal() }),
		"fasthttp URI.QueryString":       fromFastHTTP(func(c fh) []byte { return c.URI().QueryString() }),
		"fasthttp URI.FullURI":           fromFastHTTP(func(c fh) []byte { return c.URI().FullURI() }),
		"fasthttp AppendUnquotedArg":     fromFastHTTP(func(c fh) []byte { return fasthttp.AppendUnquotedArg(nil, c.URI().PathOriginal()) }),
		"fasthttp Args.Peek":             fromFastHTTP(func(c fh) []byte { return c.QueryArgs().Peek("q") }),
		"fasthttp Request.RequestURI":    fromFastHTTP(fh.RequestURI),
	} {
		t.Run(name, func(t *testing.T) {
			if got, want := observe(read), claim(rowOf(t, name)); got != want {
				t.Errorf("the handler got %s text; the row says %s", got, want)
			}
		})
	}
}

func TestSettingsVoidTheirRows(t *testing.T) {
	ginParam := func(c *gin.Context) string { return c.Param("v") }
	for _, test := range []struct {
		name, setting, want string
		read                reader
	}{
		{"gin Context.Param raw path", "gin Engine.UnescapePathValues", "mixed",
			fromGin(ginParam, func(e *gin.Engine) { e.UseRawPath, e.UnescapePathValues = true, false })},
		{"gin Context.Param escaped path", "gin Engine.UnescapePathValues", "encoded",
			fromGin(ginParam, func(e *gin.Engine) { e.UseEscapedPath, e.UnescapePathValues = true, false })},
		{"mux Vars", "mux Router.UseEncodedPath", "encoded", muxVariable(mux.NewRouter().UseEncodedPath())},
		{"fiber2 Ctx.Params", "fiber2 Config.UnescapePath", "decoded",
			fromFiber2(func(c *fiber2.Ctx) string { return c.Params("v") }, fiber2.Config{UnescapePath: true})},
		{"fiber2 Ctx.Path", "fiber2 Config.UnescapePath", "decoded",
			fromFiber2(func(c *fiber2.Ctx) string { return c.Path() }, fiber2.Config{UnescapePath: true})},
		{"fiber3 Ctx.Params", "fiber3 Config.UnescapePath", "decoded",
			fromFiber3(func(c fiber3.Ctx) string { return c.Params("v") }, fiber3.Config{UnescapePath: true})},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := observe(test.read); got != test.want {
				t.Errorf("the handler got %s text, want %s", got, test.want)
			}
			if unless, marks := rowOf(t, test.name).Gives.Unless, rowOf(t, test.setting).Marks; unless == "" || unless != marks {
				t.Errorf("the row is voided by %q, but %s marks %q", unless, test.setting, marks)
			}
		})
	}
}

func TestRoutersThatFillPathValueMixIt(t *testing.T) {
	for name, read := range map[string]reader{
		"chi NewRouter": fromChi(func(r *http.Request) string { return r.PathValue("v") }),
		"echo5 WrapHandler": fromEcho5(func(c *echo5.Context) (got string) {
			handler := http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { got = r.PathValue("v") })
			if err := echo5.WrapHandler(handler)(c); err != nil {
				return err.Error()
			}
			return got
		}),
	} {
		if got := observe(read); got != "mixed" || rowOf(t, name).Marks == "" {
			t.Errorf("%s: PathValue is %s, and the row marks %q", name, got, rowOf(t, name).Marks)
		}
	}
}

func TestFiberHostnameKeepsThePortOnlyInVersion2(t *testing.T) {
	r := httptest.NewRequest(http.MethodPost, "/x/v", nil)
	r.Host = "h:8080"
	if got := fromFiber2((*fiber2.Ctx).Hostname)(r); got != r.Host || rowOf(t, "fiber2 Ctx.Hostname").Gives.Kind != shape.KindHost {
		t.Errorf("version 2 gives %q, or its row is not a host with a port", got)
	}
	if got := fromFiber3(fiber3.Ctx.Hostname)(r); got != "h" {
		t.Errorf("version 3 gives %q", got)
	}
}
