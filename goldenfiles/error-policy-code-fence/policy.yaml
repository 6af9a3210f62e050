```yaml
profile: core
```
