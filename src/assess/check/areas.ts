/** A kind of feature that is usually built on a library or a service. */
export interface Area {
  name: string;
  /** Words of a task that ask for it. */
  asks: RegExp;
  /** The usual choices. One that the task names, or that is a dependency, settles the matter. */
  choices: string;
}

export const AREAS: readonly Area[] = [
  {
    name: "GraphQL library",
    asks: /\bgraphql\b/,
    choices: "apollo|yoga|relay|urql|graphene|strawberry|ariadne|gqlgen|juniper|hasura|pothos",
  },
  {
    name: "Authentication method",
    asks: /\b(?:auth(?:entication)?|(?:log|sign)[- ]?in(?! (?:button|page|form|link|screen))|sso)\b/,
    choices:
      "oauth2?|jwt|jsonwebtoken|passport|auth0|clerk|next-auth|cognito|keycloak|devise|saml|oidc|ldap|passkeys?|magic links?|api keys?|session cookies?|supabase|firebase|django|google|github",
  },
  {
    name: "Database",
    asks: /\b(?:an? (?:\w+ )?(?:database|db|data ?store)\b(?! (?:index|column|table|migration|query))|persistence|persistent storage)/,
    choices:
      "postgres\\w*|pg|psycopg\\w*|mysql\\d?|mariadb|sqlite\\d?|mongo\\w*|dynamodb|redis|prisma|sqlalchemy|drizzle|typeorm|sequelize|firestore|supabase|localstorage",
  },
  {
    name: "Cache",
    asks: /\bcach(?:e|ing)\b/,
    choices:
      "redis|ioredis|memcached?|lru\\w*|in-memory|cdn|varnish|caffeine|cachetools|cache-control|memoi[sz]\\w+|node-cache",
  },
  {
    name: "Queue",
    asks: /\b(?:(?:message|job|task) queue|background (?:jobs?|tasks?|workers?|processing)|message broker)\b/,
    choices: "kafka\\w*|rabbitmq|amqp\\w*|sqs|bull(?:mq)?|celery|sidekiq|nats|redis|rq|temporal|pg-boss",
  },
  {
    name: "Payment provider",
    asks: /\b(?:payments?|billing|checkout flow|subscriptions? plans?)\b/,
    choices: "stripe|paypal|braintree|adyen|paddle|square|mollie|razorpay",
  },
  {
    name: "Delivery service",
    asks: /\b(?:(?:e-?mail|sms|push) (?:notifications?|alerts?|sending|delivery)|send(?:ing)? (?:e-?mails|sms))\b/,
    choices: "smtp\\w*|nodemailer|sendgrid|ses|mailgun|postmark|resend|twilio|fcm|apns|firebase|web-push",
  },
  {
    name: "Search engine",
    asks: /\b(?:full[- ]text search|search (?:feature|functionality|engine)|(?<=add |implement )search\b(?! (?:box|bar|button|icon|field)))/,
    choices:
      "elastic\\w*|opensearch|algolia\\w*|meilisearch|typesense|lunr|fuse|solr|fts5?|tsvector|postgres\\w*",
  },
  {
    name: "Chart library",
    asks: /\b(?:charts|graphs|dashboards?|visuali[sz]ations?)\b/,
    choices:
      "d3|chart\\.?js|recharts|plotly|matplotlib|echarts|highcharts|vega|seaborn|grafana|tableau|power bi|excel|looker",
  },
  {
    name: "Monitoring tool",
    asks: /\b(?:monitoring|observability|telemetry|analytics|error tracking)\b/,
    choices:
      "sentry|datadog|prom(?:etheus|-client)|opentelemetry|grafana|new ?relic|posthog|mixpanel|plausible|google analytics|segment",
  },
  {
    name: "Translation library",
    asks: /\b(?:i18n|internationali[sz]ation|locali[sz]ation|multi-?language)\b/,
    choices: "i18next|gettext|formatjs|react-intl|vue-i18n|lingui|babel|next-intl",
  },
  {
    name: "File storage",
    asks: /\b(?:file|image|photo|video) (?:uploads?|storage)\b/,
    choices: "s3|gcs|blob|cloudinary|multer|minio|uploadthing|local disk|activestorage",
  },
  {
    name: "State library",
    asks: /\bstate management\b/,
    choices: "redux\\w*|zustand|mobx|pinia|vuex|jotai|recoil|context|xstate",
  },
  {
    name: "CI service",
    asks: /\b(?:ci\/cd|ci pipeline|continuous (?:integration|deployment|delivery)|(?<=set up )ci)\b/,
    choices: "github actions|gitlab|jenkins|circleci|buildkite|azure|travis",
  },
  {
    name: "PDF library",
    asks: /\bpdf (?:export|generation|reports?)\b/,
    choices: "pdfkit|puppeteer|playwright|jspdf|pdf-lib|reportlab|weasyprint|wkhtmltopdf|itext",
  },
  {
    name: "Model or provider",
    asks: /\b(?:chatbot|llm|machine learning|recommendations? (?:engine|system)|ai[- ](?:powered|features?|assistant))\b/,
    choices:
      "openai|anthropic|claude|gpt\\S*|gemini|llama|ollama|torch|pytorch|tensorflow|scikit-learn|transformers",
  },
];
