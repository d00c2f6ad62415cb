# What each agent reads and refuses. Agents change monthly, so every fact names the source it came from.
#
# own_folders  folders that only this agent uses; a skill in one has this target by default
# project      folders it reads in a project;  user: folders it reads in the home folder
# fields       frontmatter keys it reads besides name and description
# refuses      rule: source. With this fault the skill does not load, or loads without its fields
# suffers      rule: source. It loads, but something is lost; also refusals that only users' reports back
# names        the names it accepts, as a regular expression
#
# The other keys come from the target's own `source`:
# also_reads   other spellings of its fields
# mends_first  first characters of a value that it quotes for itself;  mends_colon_in: likewise, keys with a colon
# depth        how far below a skills folder it looks;  same_name: which of two skills with one name it uses
# tools        what it does with allowed-tools;  substitutes: what it rewrites in the body
# listing      how it shows skills to its model: the layout, where it cuts a description, and the budget in characters

sources:
  spec: {evidence: docs, date: 2026-08-09, where: "agentskills/agentskills 69ef37e, docs/specification.mdx"}
  skills-ref: {evidence: code, date: 2026-08-09, where: "agentskills/agentskills 69ef37e, skills-ref"}
  claude-code: {evidence: docs, date: 2026-08-22, where: "code.claude.com/docs/en/skills and the changelog"}
  claude-upload: {evidence: docs, date: 2026-08, where: "platform.claude.com/docs, agent-skills and skills-guide"}
  quick-validate: {evidence: code, date: 2026-07-01, where: "anthropics/skills 9d2f1ae1, skill-creator/scripts"}
  codex: {evidence: code, date: 2027-01-02, where: "openai/codex, codex-rs/skills and codex-rs/ext/skills"}
  gemini-cli: {evidence: code, date: 2026-08-21, where: "google-gemini/gemini-cli 5411f113ca, packages/core/src/skills"}
  vs-code: {evidence: code, date: 2026-07-29, where: "microsoft/vscode promptSyntax, and its agent-skills page"}
  copilot-cli: {evidence: docs, date: 2026-08-03, where: "github/copilot-cli changelog, and docs.github.com add-skills"}
  cursor: {evidence: docs, date: 2027-01-02, where: "cursor.com/docs/skills"}
  opencode: {evidence: code, date: 2027-01-02, where: "anomalyco/opencode, packages/opencode/src/skill"}
  antigravity: {evidence: docs, date: 2027-01-02, where: "antigravity.google/docs/skills, as quoted by others"}
  openclaw: {evidence: code, date: 2026-09-06, where: "npm openclaw 2026.9.6"}
  qwen-code: {evidence: code, date: 2027-01-02, where: "npm @qwen-code/qwen-code 0.24.4"}
  kimi-code: {evidence: code, date: 2026-08-22, where: "MoonshotAI/kimi-code d723cc47e, packages/agent-core/src/skill"}
  copilot-reports: {evidence: reports, date: 2027-01-02, where: "microsoft/skills-for-copilot-studio, issue 176"}
  upload-reports: {evidence: reports, date: 2027-01-02, where: "obra/superpowers 1135, anthropics/claude-code 92902"}
  generic: {evidence: definition, date: 2027-01-02, where: "docs/checks.md"}

targets:
  spec:
    label: the open spec
    source: spec
    fields: [license, compatibility, metadata, allowed-tools]
    names: '(?!.*--)(?!-)(?:[^\W_A-Z]|-)+(?<!-)'
    refuses: {frontmatter-missing: spec, name-missing: spec, description-missing: spec}
    suffers: {byte-order-mark: skills-ref, name-format: spec, name-too-long: spec, name-folder-mismatch: spec,
              description-too-long: spec, compatibility-too-long: spec, field-type: spec, duplicate-key: skills-ref,
              fence-in-value: skills-ref}

  claude-code:
    label: Claude Code
    source: claude-code
    own_folders: [.claude/skills]
    project: [.claude/skills]
    user: [.claude/skills]
    home_variable: {CLAUDE_CONFIG_DIR: .claude}
    fields: [license, compatibility, metadata, allowed-tools, when_to_use, argument-hint, arguments,
             disable-model-invocation, user-invocable, disallowed-tools, paths, model, effort, context, agent,
             background, shell, hooks]
    names: '[^<>\x00-\x1f\x7f\u200b-\u200f\u2060\ufeff]+'
    refuses: {frontmatter-missing: claude-code, frontmatter-not-first: claude-code, invalid-yaml: claude-code,
              skill-file-name: claude-code, name-format: claude-code, reserved-folder: claude-code}
    suffers: {description-missing: claude-code, tool-spelling: claude-code, tool-not-allowed: claude-code,
              argument-in-code: claude-code, command-in-text: claude-code}
    depth: 1
    same_name: user
    tools: pre-approves
    substitutes: [arguments, commands, "${CLAUDE_SKILL_DIR}"]
    listing: {layout: dashes, cut: 1536, budget: 8000, when_over: drops-descriptions, when_to_use: true, escapes: true}

  claude-upload:
    label: claude.ai
    source: claude-upload
    fields: [license, compatibility, metadata, allowed-tools]
    names: '(?!.*(?:anthropic|claude))[a-z0-9-]+'
    refuses: {frontmatter-missing: claude-upload, frontmatter-not-first: quick-validate, invalid-yaml: quick-validate,
              unquoted-colon: quick-validate, byte-order-mark: quick-validate, skill-file-name: claude-upload,
              name-missing: claude-upload, name-format: claude-upload, name-too-long: claude-upload,
              description-missing: claude-upload, description-too-long: claude-upload,
              compatibility-too-long: quick-validate, unknown-key: claude-upload,
              angle-brackets: quick-validate, upload-too-large: claude-upload, field-type: quick-validate}
    suffers: {nested-skill-file: upload-reports, plugin-manifest: upload-reports, too-many-files: upload-reports}

  codex:
    label: Codex
    source: codex
    own_folders: [.codex/skills]
    project: [.agents/skills, .codex/skills]
    user: [.agents/skills, .codex/skills]
    home_variable: {CODEX_HOME: .codex}
    fields: [metadata]
    refuses: {frontmatter-missing: codex, frontmatter-not-first: codex, invalid-yaml: codex, byte-order-mark: codex,
              skill-file-name: codex, name-too-long: codex, description-missing: codex, metadata-not-a-map: codex,
              linked-skill-file: codex}
    suffers: {description-too-long: codex, nested-skill-file: codex, manual-only-ignored: codex, codex-settings: codex}
    depth: 6
    same_name: both
    mends_first: "[{@`"
    tools: ignores
    listing: {layout: dashes-with-file, cut: 1024, budget: 8000, when_over: shrinks}

  gemini-cli:
    label: Gemini CLI
    source: gemini-cli
    own_folders: [.gemini/skills]
    project: [.gemini/skills, .agents/skills]
    user: [.gemini/skills, .agents/skills]
    refuses: {frontmatter-missing: gemini-cli, frontmatter-not-first: gemini-cli, byte-order-mark: gemini-cli,
              skill-file-name: gemini-cli, name-missing: gemini-cli, description-missing: gemini-cli}
    suffers: {manual-only-ignored: gemini-cli}
    depth: 1
    same_name: project
    tools: ignores
    listing: {layout: xml}

  copilot:
    label: Copilot
    source: vs-code
    own_folders: [.github/skills, .copilot/skills]
    project: [.github/skills, .claude/skills, .agents/skills]
    user: [.copilot/skills, .claude/skills, .agents/skills]
    fields: [license, allowed-tools, argument-hint, disable-model-invocation, user-invocable, context]
    names: '[\x20-\x7e]+'
    refuses: {frontmatter-missing: vs-code, skill-file-name: vs-code, name-format: copilot-cli,
              description-missing: vs-code}
    suffers: {name-folder-mismatch: vs-code, description-too-long: vs-code, angle-brackets: vs-code,
              hint-read-as-list: copilot-reports, tool-not-allowed: copilot-cli}
    same_name: project
    tools: pre-approves-own-names
    listing: {layout: xml-with-file, cut: 1024, budget: 15000, when_over: drops-descriptions, strips_tags: true}

  cursor:
    label: Cursor
    source: cursor
    own_folders: [.cursor/skills]
    project: [.cursor/skills, .agents/skills, .claude/skills, .codex/skills]
    user: [.cursor/skills, .agents/skills, .claude/skills, .codex/skills]
    fields: [metadata, paths, disable-model-invocation, icon, color]
    names: '[a-z0-9-]+'
    refuses: {frontmatter-missing: cursor, skill-file-name: cursor, name-missing: cursor, name-format: cursor,
              name-folder-mismatch: cursor, description-missing: cursor}
    suffers: {nested-skill-file: cursor}

  opencode:
    label: OpenCode
    source: opencode
    own_folders: [.opencode/skills, .opencode/skill, .config/opencode/skills]
    project: [.opencode/skills, .opencode/skill, .claude/skills, .agents/skills]
    user: [.config/opencode/skills, .claude/skills, .agents/skills]
    fields: [license, compatibility, metadata]
    refuses: {frontmatter-missing: opencode, frontmatter-not-first: opencode, invalid-yaml: opencode,
              skill-file-name: opencode, name-missing: opencode, description-missing: opencode}
    suffers: {nested-skill-file: opencode, manual-only-ignored: opencode}
    same_name: either
    mends_colon_in: '[^-]+'
    tools: ignores
    listing: {layout: xml}

  antigravity:
    label: Antigravity
    source: antigravity
    own_folders: [.gemini/config/skills, .gemini/antigravity/skills]
    project: [.agents/skills, .agent/skills]
    user: [.gemini/config/skills, .gemini/antigravity/skills]
    names: '[a-z0-9-]+'
    refuses: {frontmatter-missing: antigravity, skill-file-name: antigravity, description-missing: antigravity}
    suffers: {name-format: antigravity}

  openclaw:
    label: OpenClaw
    source: openclaw
    own_folders: [.openclaw/skills]
    project: [skills, .agents/skills]
    user: [.openclaw/skills, .agents/skills]
    fields: [metadata, homepage, user-invocable, disable-model-invocation, command-dispatch, command-tool,
             command-arg-mode]
    refuses: {frontmatter-missing: openclaw, invalid-yaml: openclaw, skill-file-name: openclaw,
              description-missing: openclaw, file-too-large: openclaw}
    depth: 6
    same_name: project
    substitutes: ["{baseDir}"]
    mends_colon_in: description|read_when|summary
    listing: {layout: xml, budget: 18000, when_over: shrinks, escapes: true}

  qwen-code:
    label: Qwen Code
    source: qwen-code
    own_folders: [.qwen/skills]
    project: [.qwen/skills, .agents/skills]
    user: [.qwen/skills, .agents/skills]
    fields: [allowedTools, when_to_use, argument-hint, disable-model-invocation, user-invocable, paths, priority, model,
             hooks]
    names: '[\w:.-]+'
    refuses: {frontmatter-missing: qwen-code, skill-file-name: qwen-code, name-missing: qwen-code,
              name-format: qwen-code, description-missing: qwen-code, tools-not-a-list: qwen-code}
    suffers: {switch-spelling: qwen-code}
    depth: 1
    same_name: project
    tools: other-key
    listing: {layout: xml, budget: 8000, when_over: first-line, when_to_use: true, escapes: true}

  kimi-code:
    label: Kimi Code
    source: kimi-code
    own_folders: [.kimi-code/skills]
    project: [.kimi-code/skills, .agents/skills]
    user: [.kimi-code/skills, .agents/skills]
    fields: [type, whenToUse, disable-model-invocation, arguments]
    refuses: {frontmatter-missing: kimi-code, invalid-yaml: kimi-code, unquoted-colon: kimi-code,
              skill-file-name: kimi-code, name-missing: kimi-code, description-missing: kimi-code,
              unknown-type: kimi-code}
    suffers: {argument-in-code: kimi-code}
    depth: 8
    also_reads: [when_to_use, when-to-use, disableModelInvocation, disable_model_invocation]
    same_name: project
    substitutes: [arguments, "${KIMI_SKILL_DIR}"]
    listing: {layout: dashes-with-file, cut: 250, when_to_use: true}

  generic:
    label: a home-grown agent
    source: generic
    own_folders: [.agent/skills]
    project: [.agent/skills]
    user: [.agent/skills]
    fields: [license, compatibility, metadata, allowed-tools, priority, version]
    names: '(?:[^\WA-Z]|-)+'
    refuses: {frontmatter-missing: generic, frontmatter-not-first: generic, invalid-yaml: generic,
              skill-file-name: generic, name-missing: generic, description-missing: generic}
    suffers: {name-format: generic, tool-not-allowed: generic}
    tools: lists

default_targets: [spec, claude-code, codex, gemini-cli]
