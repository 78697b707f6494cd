import type { Tools } from './tool.ts';

/** Database administration, queues and search. What their clients are told to run is judged in `queries.ts`. */
export const DATA = (): Tools => ({
  'dropdb dropuser pg_dropcluster pg_resetwal pg_resetxlog myloader memcflush kafka-delete-records kafka-streams-application-reset':
    { data: '**' },
  pg_restore: { data: '-c|--clean' },
  'mongorestore mongoimport': { data: '--drop' },
  mysqlimport: { data: '-d|--delete' },
  'mysqladmin mariadb-admin': { data: '+drop', secret: '+password', system: '+shutdown', domain: 'local' },
  pgbench: { data: '-i|--initialize' },
  'kafka-topics kafka-consumer-groups kafka-acls kafka-configs': {
    data: '--delete|--remove|--delete-offsets, --reset-offsets --execute',
  },
  rabbitmqctl: { data: 'force_reset, clear_*' },
  bq: { data: '--replace, cp -f' },
  cbt: { data: 'deletetable|deleteallrows|deleterow|deletefamily|deleteinstance' },
  nodetool: { passes: 'flush', data: 'clearsnapshot|removenode|assassinate' },
  'etcdctl etcdutl consul': { data: 'snapshot restore, compact|compaction', deploy: 'leave|force-leave' },
  'neo4j-admin': { data: '--overwrite-destination|--force' },
  'pgbackrest barman wal-g litestream': { data: 'restore|recover' },
  celery: { data: '+purge' },
  'sqlite-utils': { passes: 'query' },
  sqlpackage: { deploy: '/a:publish|/action:publish|/a:import|/action:import' },
  [`rabbitmqadmin rpk kafkactl kaf kcl confluent nats pulsar-admin influx influxd influx3 curator curator_cli solr meilisearch typesense algolia
    couchbase-cli cockroach surreal edgedb gel fauna dolt mongocli rethinkdb temporal tctl airflow prefect dagster mlflow wandb feast rq`]:
    {
      data: 'db clean|reset, tasks clear',
    },
});

/** Migration tools and the frameworks that carry one. Going forward on a development database is routine. */
export const MIGRATIONS = (): Tools => ({
  prisma: { passes: 'db push !--force-reset|--accept-data-loss, migrate dev|diff|resolve', data: 'db push' },
  'drizzle-kit': { passes: 'push|push:* !--force', data: 'push|push:*' },
  'rails rake': {
    domain: 'data',
    passes: 'g|generate|new|t|test|s|server|routes|assets:*|tmp:*|log:*',
    inlineCode: 'runner|r !+*.rb',
    migration:
      '+db:setup|db:schema:load|db:structure:load|db:drop*|db:reset|db:purge*|db:rollback*|db:truncate_all|db:migrate:reset|db:migrate:down|db:migrate:redo, db:migrate +version=0',
    secret: 'credentials:edit|secrets:edit',
  },
  'manage.py django-admin django': {
    domain: 'data',
    passes: 'sqlflush|sqlmigrate|makemigrations|collectstatic|clearsessions|startapp|test',
    inlineCode: 'shell|shell_plus -c|--command',
    migration: 'migrate * zero',
  },
  artisan: {
    domain: 'data',
    passes: 'make:*|vendor:publish|*:publish|cache:*|config:*|route:*|view:*|optimize*|event:*, key:generate --show',
    inlineCode: 'tinker --execute',
    data: 'queue:clear|horizon:clear',
    secret: 'key:generate',
  },
  console: {
    domain: 'data',
    passes: 'cache:*|make:*|debug:*, --dump-sql, doctrine:fixtures:load --append',
    data: 'doctrine:schema:update --force, d:s:u --force, d:d:d|d:s:d|d:f:l',
    migration: '*:migrate prev|first|0, --down',
  },
  'wp wp-cli': {
    domain: 'data',
    passes: 'cache|transient|rewrite',
    data: 'db import, site empty, search-replace',
    inlineCode: 'eval',
  },
  drush: {
    domain: 'data',
    data: 'sql-sync|sql:sync|si|site-install|site:install|sql-create|sql:create',
    inlineCode: 'ev|eval|php:eval|php-eval',
  },
  'dotnet-ef': { passes: 'migrations add|remove|script|bundle', migration: 'database update 0' },
  goose: { migration: '+down|down-to|reset|redo' },
  liquibase: { passes: '+*-sql|*sql' },
  atlas: { passes: 'migrate hash|diff|lint', data: 'schema apply' },
  alembic: { passes: '--sql' },
  sqitch: { migration: 'rebase' },
  sqlx: { passes: 'prepare' },
  dbt: { domain: 'local', data: '--full-refresh, run-operation drop*|delete*|truncate*' },
  sequel: { migration: '-M +0' },
  hasura: { migration: '--down', data: 'metadata clear' },
  [`knex sequelize sequelize-cli typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm mikro-orm kysely kysely-ctl flyway dbmate migrate
    migrate-mongo node-pg-migrate db-migrate umzug graphile-migrate diesel sea-orm-cli refinery sql-migrate tern soda phinx doctrine-migrations
    yoyo aerich piccolo pgroll skeema sqlmesh`]: {},
  'flask ace buffalo hanami cake yii spark magento bench medusa payload strapi directus keystone redwood rw blitz wasp convex sanity':
    {
      domain: 'data',
      migration: 'migrate/down|migrate/fresh|migrate/redo, setup:uninstall',
      data: 'import --replace|--replace-all|--force',
    },
});

/** Object stores, backups and file transfer. */
export const STORAGE = (): Tools => ({
  'gsutil s3cmd s5cmd s4cmd ossutil coscli': {
    stored: 'rb, rsync -d, sync --delete*',
    publish: 'cp|mv|rsync|sync|put * gs://*|s3://*|oss://*',
    access: 'acl|iam|defacl set|ch, setacl',
  },
  rclone: {
    mirror: 'sync|bisync|move|moveto',
    stored: 'deletefile|cleanup|rmdirs|dedupe',
    publish: 'copy|copyto * *:*',
  },
  'mc mcli': { stored: 'rb', mirror: 'mirror --remove', access: 'anonymous|policy set' },
  azcopy: { mirror: '--delete-destination' },
  'restic rustic borg borgmatic kopia duplicity duplicacy tarsnap tmutil timeshift snapper': {
    stored: '-d, deletelocalsnapshots|thinlocalsnapshots, compact',
  },
  'hdfs hadoop': { stored: '-rm|-rmr|-expunge|-format' },
  dvc: { passes: 'remove, remote, exp remove', stored: 'gc' },
  'b2 rados rbd ceph radosgw-admin gluster juicefs lakectl ipfs dbxcli gdrive jf jfrog cloudsmith': {
    publish: 'rt u',
  },
});

/** Secret stores and key rings. */
export const SECRETS = (): Tools => ({
  'vault bao': { passes: 'server, token lookup|renew, agent', secret: 'operator seal|rekey|init' },
  'op bw bws lpass doppler infisical chamber berglas akeyless dcli keeper teller dotenv-vault keyring secret-tool credstash':
    {
      passes: 'signin, unlock, lock, sync, setup, configure, config',
      secret: 'store',
    },
  'pass gopass': { secret: 'insert|generate' },
  security: { domain: 'local', secret: 'delete-*|add-*-password|set-*' },
  cmdkey: { secret: '/delete*|/add*|/generic*' },
  'gpg gpg2': { domain: 'local', secret: '--delete-*', publish: '--send-keys' },
  'ssh-add': { domain: 'local' },
  keytool: { domain: 'local', secret: '-delete|-storepasswd|-keypasswd|-genkey*' },
  'ansible-vault': { domain: 'local', secret: 'rekey|edit|decrypt|encrypt|create' },
  sops: { domain: 'local', secret: '-i|--in-place|--set, set|unset|rotate|updatekeys|edit' },
  dotenvx: { domain: 'local', secret: 'set|encrypt|decrypt|rotate' },
});
