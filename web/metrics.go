package web

import (
	"cmp"
	"log/slog"
	"net/http"
	"net/http/pprof"
	"strconv"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"example.com/uttt/web/internal/api"
	"example.com/uttt/web/internal/workers"
)

type metrics struct {
	log      *slog.Logger
	registry *prometheus.Registry
	requests *prometheus.CounterVec
	seconds  *prometheus.HistogramVec
	streams  prometheus.Gauge
}

func newMetrics(pool *workers.Pool, log *slog.Logger) *metrics {
	m := &metrics{
		log:      log,
		registry: prometheus.NewRegistry(),
		requests: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "uttt_requests_total", Help: "Requests answered.",
		}, []string{"route", "status"}),
		seconds: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "uttt_request_seconds", Help: "Time to answer a request, other than for a stream.",
			Buckets: []float64{.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 5},
		}, []string{"route"}),
		streams: prometheus.NewGauge(prometheus.GaugeOpts{Name: "uttt_open_streams", Help: "Event streams that are open."}),
	}
	m.registry.MustRegister(m.requests, m.seconds, m.streams, poolCollector{pool},
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return m
}

// routes leaves out the rest of pprof, whose command line may hold a password.
func (m *metrics) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	mux.Handle("GET /debug/pprof/heap", pprof.Handler("heap"))
	return mux
}

// observe counts and logs each request by its route, never by its address: that
// of a game lets anyone watch it.
func (m *metrics) observe(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		began, response := time.Now(), middleware.NewWrapResponseWriter(w, r.ProtoMajor)
		next.ServeHTTP(response, r)
		took, status, route := time.Since(began), cmp.Or(response.Status(), http.StatusOK), "other"
		if pattern := chi.RouteContext(r.Context()).RoutePattern(); pattern != "" {
			route = r.Method + " " + pattern
		}
		m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
		if kind := w.Header().Get("Content-Type"); kind != "text/event-stream" && kind != api.Lines {
			m.seconds.WithLabelValues(route).Observe(took.Seconds())
		}
		m.log.LogAttrs(r.Context(), slog.LevelDebug, "request",
			slog.String("route", route), slog.Int("status", status), slog.Duration("took", took))
	})
}

var (
	searchesWaiting = prometheus.NewDesc("uttt_searches_waiting", "Searches waiting for a worker.", []string{"queue"}, nil)
	searchesTotal   = prometheus.NewDesc("uttt_searches_total", "Searches ended.", []string{"queue"}, nil)
	searchSeconds   = prometheus.NewDesc("uttt_search_seconds_total", "Time that workers have spent searching.", []string{"queue"}, nil)
)

type poolCollector struct{ pool *workers.Pool }

func (c poolCollector) Describe(to chan<- *prometheus.Desc) { prometheus.DescribeByCollect(c, to) }

func (c poolCollector) Collect(to chan<- prometheus.Metric) {
	for _, work := range c.pool.Work() {
		queue := work.Priority.String()
		to <- prometheus.MustNewConstMetric(searchesWaiting, prometheus.GaugeValue, float64(work.Waiting), queue)
		to <- prometheus.MustNewConstMetric(searchesTotal, prometheus.CounterValue, float64(work.Searches), queue)
		to <- prometheus.MustNewConstMetric(searchSeconds, prometheus.CounterValue, work.Time.Seconds(), queue)
	}
}
