package api

import "github.com/urllint/urllint/analyzer/internal/shape"

// Settings that change what a router hands to handlers.
const (
	chi            = "chi"
	ginEncoded     = "gin.UnescapePathValues"
	muxRouter      = "mux.NewRouter"
	muxEncoded     = "mux.UseEncodedPath"
	fiberUnescapes = "fiber.UnescapePath"
)

func marks(setting string) Row { return Row{Marks: setting} }

func routers(importPath string) rows {
	switch importPath {
	case "github.com/gin-gonic/gin":
		return rows{
			"Context.Param Params.ByName Params.Get": gives(unless(ginEncoded, requestValue)),
			"Engine.UnescapePathValues":              marks(ginEncoded),

			"Context.Query Context.DefaultQuery Context.GetQuery Context.QueryArray Context.Cookie": gives(requestValue),
			"Context.PostForm Context.DefaultPostForm Context.GetPostForm Context.PostFormArray":    gives(requestValue),

			"Context.SetCookie": takes(Text, 1),
			"Context.Redirect":  takes(URL, 1),
			"Context.Header":    takes(Header, 1),
			"Context.GetHeader": takes(Header, Receiver),
		}
	case "github.com/labstack/echo":
		return rows{
			"Context.Param":                        gives(mixed),
			"Context.QueryParam Context.FormValue": gives(requestValue),
			"Context.QueryString":                  gives(fromClient(text(shape.KindQuery, shape.Wire))),
			"Context.Redirect":                     takes(URL, 1),
		}
	case "github.com/go-chi/chi":
		return rows{
			"URLParam URLParamFromCtx Context.URLParam":                                                         {Gives: &mixed, Marks: chi},
			"NewRouter NewMux Router.Get Router.Post Router.Route Router.Handle Router.HandleFunc Router.Mount": marks(chi),
		}
	case "github.com/gorilla/mux":
		// Who decodes a variable may well have set UseEncodedPath in a package that is out of sight.
		variable := unless(muxEncoded, requestValue)
		variable.Needs = muxRouter
		return rows{
			"Vars":                    gives(variable),
			"NewRouter":               marks(muxRouter),
			"Router.UseEncodedPath":   marks(muxEncoded),
			"Route.URL Route.URLPath": takes(Text, 0),
		}
	case "github.com/julienschmidt/httprouter":
		return rows{"Params.ByName Param.Value": gives(requestValue)}
	case "github.com/gofiber/fiber":
		return rows{
			"Ctx.Params DefaultCtx.Params":           gives(unless(fiberUnescapes, fromClient(text(shape.KindSegment, shape.Wire)))),
			"Ctx.Path DefaultCtx.Path":               gives(unless(fiberUnescapes, fromClient(text(shape.KindPath, shape.Wire)))),
			"Ctx.OriginalURL DefaultCtx.OriginalURL": gives(requestTarget),
			"Config.UnescapePath":                    marks(fiberUnescapes),

			"Ctx.Query Ctx.FormValue DefaultCtx.Query DefaultCtx.FormValue": gives(requestValue),
			"Ctx.Redirect Redirect.To":                                      takes(URL, 0),
		}
	case "github.com/valyala/fasthttp":
		return rows{
			"RequestCtx.Path URI.Path":                                gives(requestPath),
			"RequestCtx.FormValue Args.Peek":                          gives(requestValue),
			"RequestCtx.RequestURI Request.RequestURI URI.RequestURI": gives(requestTarget),
			"URI.PathOriginal":                                        gives(text(shape.KindPath, shape.Wire)),
			"URI.QueryString":                                         gives(text(shape.KindQuery, shape.Wire)),
			"URI.SetPath":                                             takes(Elements, 0),
			"URI.SetQueryString":                                      takes(Query, 0),
			"Args.Set Args.Add":                                       takes(Text, 0, 1),
			"Request.SetRequestURI RequestCtx.Redirect":               takes(URL, 0),
		}
	}
	return nil
}
