package api

import "github.com/urllint/urllint/analyzer/internal/shape"

// Settings that change what a router hands to handlers, and the calls that make the router they are set on.
const (
	chi            = "chi" // or another router that fills Request.PathValue with mixed text
	ginRouter      = "gin.New"
	ginEncoded     = "gin.UnescapePathValues"
	muxRouter      = "mux.NewRouter"
	muxEncoded     = "mux.UseEncodedPath"
	fiberRouter    = "fiber.New"
	fiberUnescapes = "fiber.UnescapePath"
)

// FormPaths is the setting under which a router reads a "+" in a path as a space.
const FormPaths = "gin.UseEscapedPath"

// GivesEncodedPaths reports whether a package is a router whose handlers get some path parameters as they were sent.
func GivesEncodedPaths(importPath string) bool {
	for _, row := range routers(withoutVersion(importPath)) {
		if row.Gives != nil && (*row.Gives == mixed || row.Gives.Kind == shape.KindSegment && row.Gives.Coding == shape.Wire) {
			return true
		}
	}
	return false
}

func marks(setting string) Row { return Row{Marks: setting} }

// byDefault gives traits that a setting of the router voids. Handlers often live in a package
// that cannot see the setting, so the traits are sure only where the router's making is in sight.
func byDefault(traits shape.Traits, router, setting string) Row {
	traits.Needs = router
	return gives(unless(setting, traits))
}

// routers and clients are checked against the real libraries by harness/libraries, which reads
// the import paths and names from their source: write both as string literals.
func routers(importPath string) rows {
	switch importPath {
	case "github.com/gin-gonic/gin":
		return rows{
			"Context.Param Params.ByName Params.Get Param.Value": byDefault(requestValue, ginRouter, ginEncoded),

			"New Default":               marks(ginRouter),
			"Engine.UnescapePathValues": marks(ginEncoded),
			"Engine.UseEscapedPath":     marks(FormPaths),

			"Context.Query Context.DefaultQuery Context.GetQuery Context.Cookie": gives(requestValue),
			"Context.QueryArray Context.GetQueryArray Context.QueryMap":          gives(requestValue),
			"Context.PostForm Context.DefaultPostForm Context.GetPostForm":       gives(requestValue),
			"Context.PostFormArray Context.GetPostFormArray Context.PostFormMap": gives(requestValue),

			"Context.SetCookie": takes(Text, 1),
			"Context.Redirect":  redirects(1),
			"Context.Header":    takes(Header, 1),
			"Context.GetHeader": takes(Header, Receiver),
		}
	case "github.com/labstack/echo":
		return rows{
			"Context.Param Context.ParamOr Context.ParamValues PathParam PathParamOr": gives(mixed),
			"PathValues.Get PathValues.GetOr PathValue.Value":                         gives(mixed),

			"Context.QueryParam Context.QueryParamOr Context.FormValue Context.FormValueOr": gives(requestValue),

			"Context.QueryString":        gives(fromClient(text(shape.KindQuery, shape.Wire))),
			"Context.Redirect":           redirects(1),
			"Echo.Reverse":               takes(Elements, 1),
			"WrapHandler WrapMiddleware": marks(chi),
		}
	case "github.com/go-chi/chi":
		return rows{
			"URLParam URLParamFromCtx Context.URLParam": {Gives: &mixed, Marks: chi},

			"NewRouter NewMux Router.Route Router.Group Router.Mount Router.Handle Router.HandleFunc": marks(chi),
			"Router.Get Router.Post Router.Put Router.Patch Router.Delete Router.Method":              marks(chi),
			"Mux.Route Mux.Group Mux.Mount Mux.Handle Mux.HandleFunc":                                 marks(chi),
			"Mux.Get Mux.Post Mux.Put Mux.Patch Mux.Delete Mux.Method":                                marks(chi),
		}
	case "github.com/gorilla/mux":
		return rows{
			"Vars":                    byDefault(requestValue, muxRouter, muxEncoded),
			"NewRouter":               marks(muxRouter),
			"Router.UseEncodedPath":   marks(muxEncoded),
			"Route.URL Route.URLPath": takes(Text, 0),
		}
	case "github.com/julienschmidt/httprouter":
		return rows{"Params.ByName Param.Value": gives(requestValue)}
	case "github.com/beego/beego/server/web", "github.com/astaxie/beego":
		return rows{"Controller.GetString Controller.GetStrings": gives(requestValue)}
	case "github.com/beego/beego/server/web/context", "github.com/astaxie/beego/context":
		return rows{"BeegoInput.Param BeegoInput.Params BeegoInput.Query": gives(requestValue)}
	case "github.com/emicklei/go-restful":
		return rows{"Request.PathParameter Request.PathParameters": gives(requestValue)}
	case "github.com/gofiber/fiber":
		segment, path := fromClient(text(shape.KindSegment, shape.Wire)), fromClient(text(shape.KindPath, shape.Wire))
		return rows{
			"Ctx.Params Req.Params DefaultReq.Params Ctx.AllParams": byDefault(segment, fiberRouter, fiberUnescapes),
			"Ctx.Path Req.Path DefaultReq.Path":                     byDefault(path, fiberRouter, fiberUnescapes),

			"New":                 marks(fiberRouter),
			"Config.UnescapePath": marks(fiberUnescapes),

			"Ctx.OriginalURL Req.OriginalURL DefaultCtx.OriginalURL": gives(requestTarget),
			"Ctx.Query Req.Query DefaultReq.Query Ctx.Queries":       gives(requestValue),
			"Ctx.FormValue Req.FormValue DefaultReq.FormValue":       gives(requestValue),

			"Ctx.Redirect Redirect.To Ctx.Location": redirects(0),
			"Ctx.Set":                               takes(Header, 1),
			"Ctx.Get":                               takes(Header, Receiver),
		}
	case "github.com/valyala/fasthttp":
		return rows{
			"RequestCtx.Path URI.Path":                      gives(requestPath),
			"RequestCtx.FormValue Args.Peek Args.PeekBytes": gives(requestValue),
			"URI.PathOriginal":                              gives(text(shape.KindPath, shape.Wire)),
			"URI.QueryString Args.QueryString Args.String":  gives(text(shape.KindQuery, shape.Wire)),
			"URI.String URI.FullURI":                        gives(wholeURL),

			"RequestCtx.RequestURI Request.RequestURI RequestHeader.RequestURI URI.RequestURI": gives(requestTarget),

			"AppendQuotedArg":   {Gives: &queryEscaped, Model: Escapes, Arg: 1, Takes: []Param{{1, Text}}},
			"AppendUnquotedArg": {Gives: &decoded, Model: Decodes, Arg: 1, Takes: []Param{{1, QueryDecoder}}},

			// Unlike URL.Path, SetPath decodes its argument.
			"URI.SetPath URI.SetPathBytes":                          takes(Elements, 0),
			"URI.SetQueryString URI.SetQueryStringBytes Args.Parse": takes(Query, 0),
			"Args.Set Args.Add Args.SetBytesV Args.AddBytesV":       takes(Text, 0, 1),
			"Get GetTimeout Post Client.Get Client.Post":            takes(Request, 1),
			"Request.SetBodyString":                                 takes(Body, 0),
			"ResponseHeader.Set":                                    takes(Header, 1),

			"Request.SetRequestURI RequestHeader.SetRequestURI RequestCtx.Redirect URI.Update": takes(URL, 0),
		}
	}
	return nil
}

// ofOneVersion holds the rows that differ between major versions, by the whole import path.
func ofOneVersion(importPath string) rows {
	if importPath == "github.com/gofiber/fiber/v2" {
		return rows{"Ctx.Hostname": gives(fromClient(host))} // despite its name, it keeps the port
	}
	return nil
}
