import type { Tools } from './tool.ts';

/** Disks, accounts and services on Linux, macOS and Windows. */
export const SYSTEM = (): Tools => ({
  'mkfs mke2fs mkswap mkdosfs mkntfs newfs blkdiscard lvremove vgremove pvremove lvreduce diskpart nwipe': {
    disk: '**',
  },
  format: { disk: '?:|?:\\' },
  wipefs: { disk: '-a|--all|-o' },
  'fdisk sfdisk cfdisk gdisk': { passes: '-l|--list|-d|--dump', disk: '**' },
  sgdisk: { disk: '-Z|-z|-o|-d|--zap*|--clear|--delete' },
  parted: { disk: '+mklabel|mkpart|rm|resizepart' },
  diskutil: { disk: 'erase*|partitiondisk|zerodisk|randomdisk|secureerase|reformat, apfs delete*|erase*' },
  'zfs zpool': { disk: 'destroy|rollback|labelclear' },
  btrfs: { disk: '* delete|del' },
  cryptsetup: { disk: 'luksformat|erase|lukserase|lukskillslot|luksremovekey' },
  mdadm: { disk: '--zero-superblock|--create' },
  'nvme hdparm badblocks': { disk: 'format|sanitize, --security-erase*|-w' },
  'vssadmin wbadmin': { disk: 'delete' },
  cipher: { disk: '/w*' },
  'wsl wslconfig': { volumes: '--unregister|/u' },
  'shutdown reboot halt poweroff': { passes: '-c|/a', system: '**' },
  // Process -1 is every process of the user.
  kill: { system: '-9|-15|-kill|-term -1' },
  'userdel deluser groupdel delgroup': { system: '**' },
  'passwd chpasswd usermod gpasswd visudo': { passes: '-S|--status|-c', access: '**' },
  'dscl sysadminctl': { system: '-delete|-deleteuser' },
  net: { access: 'user|localgroup|share /delete|/add' },
  crontab: { passes: '-l', system: '**' },
  systemctl: { passes: '--user', system: 'poweroff|reboot|halt|mask|disable|stop' },
  launchctl: { system: 'bootout|remove|unload|disable' },
  'sc schtasks': { system: 'delete, /delete' },
  reg: { system: 'delete|import|restore', config: 'add' },
  bcdedit: { system: '/delete*|/set' },
  wevtutil: { system: 'cl|clear-log' },
  wmic: { system: '+delete' },
  journalctl: { system: '--vacuum-*' },
  'iptables ip6tables': { access: '-F|-X|-P|--flush' },
  nft: { access: 'flush|delete' },
  ufw: { access: 'disable|reset|delete' },
  netsh: { access: 'advfirewall set|reset' },
  'setenforce csrutil spctl': { access: '0|disable, --master-disable' },
  icacls: { permissions: '/t /grant*|/deny|/reset|/remove*|/setowner|/inheritance*, /reset, +everyone:*' },
  cacls: { permissions: '/t|/p|/g|/d' },
  takeown: { permissions: '/r' },
  attrib: { permissions: '/s' },
  'adb fastboot': { disk: 'erase|format|flash, -w !+shell|logcat' },
  'tmpwatch tmpreaper trash-empty npkill': { files: '**' },
  zip: { files: '-m|--move' },
  '7z 7za 7zz': { files: '-sdel' },
  gio: { files: 'trash|remove' },
  'lftp sftp ftp': { mirror: '+*mirror*--delete*|*rm?-r*' },
  'fdupes jdupes rdfind': { files: '-d|--delete|-deleteduplicates' },
});

/** Programs that change nothing, whatever their arguments say. */
export const READERS = `ls ll la dir exa eza lsd tree pwd head tail less more bat nl tac wc cut tr column comm join paste fold rev uniq
  grep egrep fgrep zgrep rg ag ack findstr jq diff cmp diff3 delta file stat du df dust
  md5sum sha1sum sha256sum sha512sum shasum cksum md5 base64 od hexdump strings zcat seq expr bc cal sleep true false : test [
  whereis where type groups uptime free ps pgrep top lsof netstat ss printenv locale nproc getconf lsblk blkid
  man info tldr help apropos whatis ping dig nslookup host traceroute cloc tokei getfacl lsattr tasklist ver vol systeminfo ipconfig fc
  exit return break continue wait shift set unset export local declare readonly typeset shopt umask ulimit hash history clear cls
  setlocal endlocal goto pause title chcp jobs tput throw`;

/** Programs whose arguments are names, patterns or text, never orders. They may write ordinary files. */
export const ORDINARY = `mkdir md mktemp pkill killall taskkill open xdg-open say logger notify-send pbcopy xclip clip alias unalias
  pytest py.test unittest nose2 jest vitest mocha ava tap jasmine karma playwright cypress rspec cucumber behave phpunit pest bats ctest
  gotestsum ginkgo tsc vue-tsc svelte-check mypy pyright pylint flake8 bandit shellcheck hadolint yamllint actionlint markdownlint tflint
  tfsec checkov trivy grype semgrep golangci-lint staticcheck phpstan psalm sqlfluff codespell cspell ast-grep sg fzf
  gcc g++ cc c++ clang clang++ rustc javac kotlinc ld cmake ninja meson msbuild xcodebuild esbuild vite webpack rollup parcel tsup swc babel
  next nuxt sass tailwindcss pandoc ffmpeg convert magick dot protoc pg_dump pg_dumpall mysqldump mongodump mongoexport createdb
  kustomize kubeconform kubectx kubens stern k9s act ab wrk hey k6 gdb lldb objdump nm watchman
  tailscale wg-quick devenv process-compose coverage llm aider yo degit cookiecutter copier plop hygen jscodeshift shadcn storybook repomix`;
