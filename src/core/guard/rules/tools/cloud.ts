import type { Tools } from './tool.ts';

/** Cloud providers and hosting platforms. */
export const CLOUD = (): Tools => ({
  'aws awslocal': {
    passes: `configure !+aws_secret_access_key|aws_access_key_id, sso, sts, eks update-kubeconfig, logs start-query|stop-query|start-live-tail|filter-log-events,
      ssm start-session, athena start-query-execution, cloudformation create-change-set|package, s3 presign,
      s3 sync s3://* ^s3://* !--delete, ** help $`,
    stored: 's3 rm|rb, s3 sync --delete, s3 mv s3://*, s3api delete-*',
    publish: 's3 cp|sync|mv * s3://*',
    data: 'dynamodb delete-*, rds delete-db-*, sqs purge-queue',
    secret:
      'configure set, secretsmanager put-*|update-*|create-*|rotate-*, ssm put-parameter|delete-parameter*, kms schedule-key-deletion',
    access: 'iam attach-*|detach-*|put-*, s3api put-*-acl|put-bucket-policy',
    deploy: 'ec2 run-instances, cloudformation execute-change-set, ssm send-command, ecs run-task, s3 mb',
  },
  gcloud: {
    passes:
      'config, auth, components, container clusters get-credentials, ** emulators, topic, compute config-ssh|start-iap-tunnel',
    stored: 'storage rm, storage rsync --delete-unmatched-destination-objects',
    publish: 'storage cp|rsync|mv * gs://*',
    access: '** add-iam-policy-binding|remove-iam-policy-binding|set-iam-policy',
    deploy: 'builds submit, run jobs execute',
  },
  az: {
    passes:
      'account, config, configure, extension, bicep, upgrade, cloud, ** what-if, repos pr create|update, boards work-item create|update',
    deploy: 'acr build, ** config-zip, pipelines run, vm run-command invoke',
  },
  azd: { passes: 'env new|select|set|refresh, config, auth', teardown: 'down' },
  'doctl hcloud linode-cli linode lin vultr-cli vultr scw civo exo upctl ovhcloud ibmcloud oci aliyun tccli yc openstack nova ionosctl metal govc':
    {
      passes: 'auth, context, config, configure, setup, target, plugin, ** kubeconfig',
    },
  'vercel vc now': {
    passes: 'link, switch, git, telemetry',
    secret: 'env pull',
    deploy: '$ !-v, .|./*, --prod !+build|ls|list|pull, alias * *.*',
  },
  'netlify ntl': { passes: 'link, unlink, switch, functions:create|functions:invoke' },
  'heroku dokku scalingo clever': {
    passes: 'git:remote, plugins*, update, apps:favorites*',
    data: 'pg:reset|pg:copy|pg:push|pg:backups:restore',
    deploy: 'maintenance:on',
  },
  'fly flyctl': {
    passes: 'auth, config save, agent, proxy, scale show, targets',
    deploy: 'scale count|vm|memory',
  },
  wrangler: {
    passes: '--local, types, d1 migrations create, d1 migrations apply !--remote',
    secret: 'secret bulk',
  },
  firebase: { passes: 'use, emulators:*, target*, experiments:*' },
  supabase: {
    passes: 'start, stop !--no-backup, link, unlink, migration up !--linked, functions new|serve',
    data: 'stop --no-backup, db reset',
    deploy: 'migration repair',
  },
  railway: { passes: 'link, unlink', secret: 'variables --set' },
  'serverless sls osls': { passes: 'offline, package, create, plugin, config, invoke' },
  sam: { passes: 'local' },
  'cdk aws-cdk cdktf cdktn': { passes: 'context', deploy: 'bootstrap, watch' },
  'amplify ampx': { passes: 'add, update, configure, mock, codegen' },
  sst: { passes: 'add, upgrade' },
  'kamal mrsk': { passes: 'config', deploy: 'setup, * boot, env push' },
  'cap mina dep': { domain: 'local', deploy: '** deploy|deploy:rollback|rollback' },
  surge: { deploy: '$, * *.*, .|./*|dist|build|public, --domain' },
  'gh-pages angular-cli-ghpages ngh': { publish: '**' },
  'ghp-import': { publish: '-p|--push' },
  'eas eas-cli': {
    passes: 'build:*, build !--auto-submit, update:configure, credentials',
    publish: 'build --auto-submit',
  },
  'cf cf8': { passes: 'target, api, auth', deploy: 'restage', teardown: 'd|ds' },
  'eb ecs-cli apprunner chalice zappa arc claudia lightsail func swa ask': {
    passes: 'use, start, new, settings, host start',
  },
  [`render koyeb northflank qovery porter platform upsun terminus acli aptible convox caprover coolify deployctl zeabur nhost appwrite
    encore modal cog truss beam fastly akamai cloudflared flarectl cli53 pscale neon neonctl turso xata upstash avn ccloud
    databricks snow rhoas rosa okteto tsuru shuttle spin wasmer vapor gigalixir mup auth0 okta hf huggingface-cli`]: {
    passes:
      'auth, config, context, profile, link, use, switch, set-context, workspace set, dev, cache, tunnel run, bundle validate',
  },
  // A web framework and a hosted Airflow share this name.
  astro: { passes: 'sync, add, preferences, telemetry, auth, config, context, dev, workspace switch' },
  stripe: { domain: 'data' },
  'forge cast': { deploy: '--broadcast, send', domain: 'local' },
  shorebird: { publish: 'patch' },
  'stacker sceptre runway rain': { deploy: 'build' },
  'sf sfdx': { passes: 'config, alias, plugins, project retrieve' },
  'shopify hs': { passes: 'config, auth' },
  'dnscontrol octodns-sync': { deploy: '--doit' },
  certbot: { domain: 'data', secret: 'revoke, delete' },
});
