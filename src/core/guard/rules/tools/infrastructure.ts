import type { Tools } from './tool.ts';

const COMPOSE_VOLUMES = 'down -v|--volumes|--rmi, rm -v|--volumes, up -V|--renew-anon-volumes';

/** Infrastructure as code, clusters, containers and virtual machines. */
export const INFRASTRUCTURE = (): Tools => ({
  'terraform tofu opentofu terragrunt tf terramate terraspace atmos tflocal': {
    passes: 'providers, workspace new|select, output, console, graph',
    teardown: 'apply -destroy, destroy-all',
    deploy: 'untaint, force-unlock, state replace-provider',
  },
  pulumi: {
    passes: 'config !--secret, stack init|select|output|export, plugin, --preview-only',
    deploy: 'refresh',
    secret: 'config set --secret',
  },
  'kubectl oc k kubecolor microk8s.kubectl': {
    passes:
      'config !+delete-*|unset, auth can-i, logs, exec, cp, port-forward, proxy, attach, kustomize, krew, events, project, rollout history, apply view-last-applied',
    deploy:
      'label|annotate !--list, expose, autoscale, run !--rm, uncordon, new-app, start-build, certificate approve|deny',
    config: 'config',
  },
  helm: {
    passes: 'repo, dependency|dep, plugin, create, package, registry, history',
    teardown: 'uninstall|un',
    deploy: 'install',
  },
  'helmfile helmsman helmwave': { passes: 'repos, deps', deploy: '--apply' },
  'argocd argo flux fluxctl istioctl linkerd cilium kapp kn tkn knctl velero kubeadm kops eksctl clusterctl talosctl k0sctl rke rancher karmadactl vcluster timoni tk kpt werf glooctl kumactl calicoctl virtctl faas-cli fission kubeless nomad levant waypoint juju bosh deck serf':
    {
      passes: 'context, config, repo list, --export, utils write-kubeconfig, logs, pkg, fn',
      teardown: 'uninstall',
      deploy: 'install, bootstrap, run, job run|dispatch, app run',
    },
  'skaffold devspace garden tilt draft': { domain: 'storage', deploy: 'run', teardown: 'down|delete|purge|cleanup' },
  'ansible-playbook': { passes: '--check|-C|--syntax-check|--list-*', deploy: '**' },
  ansible: {
    passes: '--check|--list-hosts, +ping|setup|debug|gather_facts|uptime|ansible.builtin.ping|ansible.builtin.setup',
    deploy: '-m|-a|--args|--module-name',
  },
  'ansible-pull chef-client chef-solo pyinfra nixops colmena morph deploy-rs': {
    passes: '--why-run|--dry, build, eval, info, list',
    deploy: '**',
  },
  'salt salt-call salt-ssh salt-key salt-cloud': {
    passes: '+test=true',
    deploy: '+state.apply|state.highstate|state.sls|cmd.run|system.reboot, -d|-D',
  },
  'puppet knife bolt': { passes: 'module, parser', deploy: 'agent -t|--test, bootstrap, task|plan|command run' },
  packer: { deploy: 'build', domain: 'local' },
  'nixos-rebuild darwin-rebuild': { deploy: 'switch|boot', domain: 'local' },
  'docker podman nerdctl finch buildah container': {
    domain: 'local',
    volumes: `volume rm|remove|prune, system prune|reset, container prune, image prune -a|--all, machine rm|reset, rm -v|--volumes|-a|--all,
      rm|rmi +*\ue001*, container|image rm +*\ue001*`,
    teardown: 'stack|service|node rm|remove|down, swarm leave',
    secret: 'secret rm|create',
    deploy:
      'stack deploy|up, service create|update|scale|rollback, push, image|manifest push, --push, +*push=true*|type=registry*, buildx imagetools create',
  },
  'docker-compose podman-compose': { domain: 'local', volumes: COMPOSE_VOLUMES, deploy: 'push|publish, build --push' },
  'skopeo crane gcrane regctl oras jib pack apko depot earthly kaniko imgpkg': {
    domain: 'storage',
    passes: '--local|-L|--push=false',
    publish: 'copy|cp|sync|tag|mutate !+dir:*|oci:*|docker-archive:*|docker-daemon:*, image copy, --publish|--push',
  },
  'kind k3d minikube colima limactl multipass vagrant orb orbctl lxc incus tart crc ddev lando devpod docker-machine distrobox toolbox':
    {
      domain: 'local',
      volumes: 'delete|destroy|purge|rm|prune|factory-reset, * delete|rm, snapshot restore',
      publish: 'cloud publish, push',
    },
  'virsh vboxmanage qm pct prlctl machinectl': {
    domain: 'local',
    volumes:
      'destroy|undefine|vol-delete|vol-wipe|pool-delete|snapshot-delete|snapshot-revert|unregistervm|delete|remove|rollback',
  },
  ko: { passes: '--local|-L|--push=false', publish: 'build|resolve' },
  'crictl ctr': { domain: 'local', volumes: 'rm|rmi|rmp -a|--all|--prune' },
  'k3s-uninstall.sh k3s-killall.sh rke2-uninstall.sh aws-nuke cloud-nuke': { teardown: '**' },
  'pm2 supervisorctl': { domain: 'local', deploy: 'deploy' },
});
