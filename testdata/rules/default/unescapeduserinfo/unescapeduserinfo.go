package unescapeduserinfo

import (
	"fmt"
	"net/url"
)

func Broker(password string) string {
	return "amqp://worker:" + password + "@queue.example.com/" // want `unescaped-userinfo: .*"p/w" ends the host early`
}

func Database(user, password string) string {
	return fmt.Sprintf("postgres://%s:%s@db.example.com/app", user, password) // want `unescaped-userinfo: user` `unescaped-userinfo: password`
}

func Escaped(user, password string) string {
	return "postgres://" + url.UserPassword(user, password).String() + "@db.example.com/app"
}

func MySQL(user, password string) string {
	return fmt.Sprintf("%s:%s@tcp(db.example.com:3306)/app", user, password)
}

func Keywords(user, password string) string {
	return "host=db.example.com user=" + user + " password=" + password
}
