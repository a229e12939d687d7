# What the generated expressions refer to. The resource is applied first, so that its values come
# from the plan, where no type is shown.

resource "terraform_data" "r" {
  input = {
    list         = tolist(["b", "a"])
    sorted       = tolist(["a", "b"])
    set          = toset(["b", "a"])
    numbers      = toset([10, 9])
    ports        = tolist([443, 80])
    tuple        = ["a", 1]
    no_strings   = slice(tolist(["a"]), 0, 0)
    no_numbers   = setsubtract([1], [1])
    blocks       = tolist([{ a = "x", b = 1 }])
    block_set    = toset([{ a = "x", b = 1 }, { a = "w", b = 2 }])
    tags         = tomap({ a = "x", b = "1" })
    counts       = tomap({ a = 1, b = 2 })
    object       = { a = 1, b = "x" }
    null_string  = tostring(null)
    null_number  = tonumber(null)
    null_list    = true ? null : tolist(["a"])
    null_map     = true ? null : tomap({ a = 1 })
    fraction     = 0.1
    large        = 12345678901234567890
  }
}

resource "terraform_data" "counted" {
  count = 2
  input = "n${count.index}"
}

resource "terraform_data" "none" {
  count = 0
}

resource "terraform_data" "keyed" {
  for_each = toset(["b", "a"])
  input    = each.key
}

locals {
  r = terraform_data.r.output
}

variable "no_strings" {
  type    = list(string)
  default = []
}

variable "strings" {
  type    = list(string)
  default = ["b", 1, true]
}

variable "numbers" {
  type    = set(number)
  default = ["10", 9, "09"]
}

variable "tags" {
  type    = map(string)
  default = { a = 1, b = "x" }
}

variable "mixed" {
  type    = map(any)
  default = { a = 1, b = "x" }
}

variable "untyped" {
  default = { a = [1, "x"], b = null }
}

variable "null_string" {
  type    = string
  default = null
}

variable "null_list" {
  type    = list(string)
  default = null
}

variable "null_map" {
  type    = map(number)
  default = null
}

variable "objects" {
  type    = list(object({ a = string, b = optional(number, 7), c = optional(set(string)) }))
  default = [{ a = 1 }, { a = "x", b = "2", c = ["z", "y"] }]
}
